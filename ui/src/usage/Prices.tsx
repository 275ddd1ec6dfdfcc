import { type ReactNode, useState } from "react";
import { Button } from "../components/Button";
import { closeOverlay, showOverlay } from "../components/Dialog";
import { TextField } from "../components/Fields";
import { FormDialog, SaveButtons } from "../components/FormDialog";
import type { Price, Spending } from "../ipc/bindings";
import { useCall } from "../ipc/queries";
import { numberProblem, readNumber } from "../lib/numbers";
import { Group } from "../settings/Setting";
import { setPrice } from "./spending";
import { s } from "./strings";

const PARTS = ["input", "cached", "output"] as const;

function PriceDialog({ model, price }: { model: string; price?: Price }): ReactNode {
  const [typed, setTyped] = useState({
    input: String(price?.input ?? ""),
    cached: String(price?.cached ?? ""),
    output: String(price?.output ?? ""),
  });
  const problemOf = (text: string): string | null =>
    text ? numberProblem(text, { min: 0 }) : null;
  const ready = typed.input && typed.output && !Object.values(typed).some(problemOf);
  const save = (price: Price | null): unknown => setPrice(model, price).then(closeOverlay);
  return (
    <FormDialog
      title={s.priceOf(model)}
      onSubmit={() =>
        save({
          input: readNumber(typed.input),
          cached: typed.cached ? readNumber(typed.cached) : null,
          output: readNumber(typed.output),
        })
      }
      footer={
        <>
          {price && (
            <Button look="quiet" onClick={() => save(null)}>
              {s.clearPrice}
            </Button>
          )}
          <SaveButtons disabled={!ready} />
        </>
      }
    >
      <p className="muted">{s.pricesHint}</p>
      <div className="price-fields">
        {PARTS.map((part) => (
          <TextField
            key={part}
            label={s[`${part}Price`]}
            inputMode="decimal"
            placeholder={part === "cached" ? s.sameAsInput : undefined}
            problem={problemOf(typed[part])}
            value={typed[part]}
            onChange={(text) => setTyped({ ...typed, [part]: text })}
          />
        ))}
      </div>
    </FormDialog>
  );
}

export function Prices({
  spending: { prices, currency },
  used,
}: {
  spending: Spending;
  used: string[];
}): ReactNode {
  const providers = useCall("provider_choices", {}).data;
  const connected = [
    providers?.environment ?? [],
    providers?.saved.map(({ model }) => model) ?? [],
  ].flat();
  const models = [...new Set([...used, ...connected, ...Object.keys(prices)])].sort();
  function describe(price?: Price): string {
    if (!price) return s.noPrice;
    return s.priceLine(
      currency + price.input,
      currency + (price.cached ?? price.input),
      currency + price.output,
    );
  }
  return (
    <Group title={s.prices} hint={models.length > 0 ? s.pricesHint : s.noModels}>
      {models.length > 0 && (
        <ul className="settings-card">
          {models.map((model) => (
            <li key={model} className="setting" aria-label={model}>
              <div className="grow">
                <h3 className="clip">{model}</h3>
                <p className="muted small">{describe(prices[model])}</p>
              </div>
              <Button
                onClick={() => showOverlay(<PriceDialog model={model} price={prices[model]} />)}
              >
                {s.setPrice}
              </Button>
            </li>
          ))}
        </ul>
      )}
    </Group>
  );
}
