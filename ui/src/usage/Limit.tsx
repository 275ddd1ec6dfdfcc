import { Info } from "lucide-react";
import type { ReactNode } from "react";
import { SavedNumber } from "../components/SavedNumber";
import { useSavedText } from "../components/useSavedText";
import { today } from "../i18n/environment";
import type { Currency, PricedModel, PriceSheet, Spending } from "../ipc/bindings";
import { startOfMonth } from "../lib/days";
import { Setting } from "../settings/Setting";
import { CURRENCIES } from "./currencies";
import { setRate, setSpending } from "./spending";
import { currencyUnits, s } from "./strings";

function currencyOf({ own, listed, reports_cost }: PricedModel): Currency | null {
  if (own) return own.currency;
  return reports_cost ? "dollar" : (listed?.currency ?? null);
}

export function Limit({ spending, sheet }: { spending: Spending; sheet: PriceSheet }): ReactNode {
  const { monthly_limit, currency, rates, waived } = spending;
  const sign = useSavedText(currency, (currency) => setSpending({ currency }));
  const inUse = sheet.models.map(currencyOf);
  const foreign = CURRENCIES.filter(
    (other) => other !== sheet.currency && (inUse.includes(other) || other in rates),
  );
  // Use from an earlier version has no seller. It is over, and the model may well have a price now.
  const lacking = sheet.models.filter(({ is_counted, seller }) => !is_counted && seller !== "");
  const uncounted = new Set(lacking.map(({ model }) => model));
  const note =
    waived === startOfMonth(today()) ? s.waived : uncounted.size > 0 && s.uncounted([...uncounted]);
  return (
    <div className="stack tight">
      <div className="settings-card">
        <Setting label={s.limit} hint={s.limitHint}>
          {(id) => (
            <SavedNumber
              id={id}
              min={0}
              placeholder={s.noLimit}
              value={monthly_limit}
              onSave={(monthly_limit) => setSpending({ monthly_limit })}
              onClear={() => setSpending({ monthly_limit: null })}
            />
          )}
        </Setting>
        <Setting label={s.currency} hint={s.currencyHint}>
          {(id) => (
            <div className="number">
              <input id={id} className="input" maxLength={4} placeholder="$" {...sign} />
            </div>
          )}
        </Setting>
        {foreign.map((other) => (
          <Setting
            key={other}
            unlisted
            label={s.rate(currencyUnits[other], currency)}
            hint={s.rateHint}
          >
            {(id) => (
              <SavedNumber
                id={id}
                min={0.001}
                placeholder={s.noRate}
                value={rates[other] ?? null}
                onSave={(rate) => setRate(other, rate)}
                onClear={() => setRate(other, null)}
              />
            )}
          </Setting>
        ))}
      </div>
      {monthly_limit !== null && note && (
        <p className="notice" role="note">
          <Info />
          {note}
        </p>
      )}
    </div>
  );
}
