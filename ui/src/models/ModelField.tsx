import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "../components/Button";
import { Field } from "../components/Fields";
import { FailureNotice } from "../components/States";
import type { ProviderDraft } from "../ipc/bindings";
import { call } from "../ipc/call";
import { matches } from "../lib/matches";
import { s } from "./strings";
import "./models.css";

interface Props {
  draft: ProviderDraft;
  /** Models known without asking the provider. */
  known?: string[];
  onChange: (model: string) => void;
}

/** A model's name: typed, or picked from the provider's list. The provider is asked only on a click. */
export function ModelField({ draft, known = [], onChange }: Props): ReactNode {
  const listing = useMutation({ mutationFn: () => call("list_models", { draft }) });
  const models = listing.data ?? known;
  const narrowed = models.filter((model) => matches(model, draft.model));
  const shown = models.includes(draft.model) || narrowed.length === 0 ? models : narrowed;
  return (
    <Field label={s.model} hint={listing.data?.length === 0 && s.noModels}>
      {(id) => (
        <>
          <div className="inline model-name">
            <input
              id={id}
              className="input"
              placeholder={s.modelPlaceholder}
              spellCheck={false}
              value={draft.model}
              onChange={(event) => onChange(event.target.value)}
            />
            <Button busy={listing.isPending} onClick={() => listing.mutate()}>
              {s.listModels}
            </Button>
          </div>
          {shown.length > 0 && (
            <div className="model-list" role="radiogroup" aria-label={s.models}>
              {shown.map((model) => (
                <label key={model} className="option">
                  <input
                    type="radio"
                    name={id}
                    checked={model === draft.model}
                    onChange={() => onChange(model)}
                  />
                  <span className="clip">{model}</span>
                </label>
              ))}
            </div>
          )}
          {listing.error && <FailureNotice failure={listing.error} />}
        </>
      )}
    </Field>
  );
}
