import "./usage.css";
import { keepPreviousData } from "@tanstack/react-query";
import { ChevronLeft, ChevronRight, Info } from "lucide-react";
import { type ReactNode, useState } from "react";
import { IconButton } from "../components/Button";
import { SavedNumber } from "../components/SavedNumber";
import { Pending } from "../components/States";
import { useSavedText } from "../components/useSavedText";
import { common } from "../i18n/common";
import { formatDate } from "../i18n/dates";
import { today } from "../i18n/environment";
import type { Spending } from "../ipc/bindings";
import { useCall } from "../ipc/queries";
import { startOfMonth } from "../lib/days";
import { Setting } from "../settings/Setting";
import { Month } from "./Month";
import { Prices } from "./Prices";
import { setSpending } from "./spending";
import { s } from "./strings";

function Limit({
  spending: { monthly_limit, currency, waived },
  unpriced,
}: {
  spending: Spending;
  unpriced: number;
}): ReactNode {
  const sign = useSavedText(currency, (currency) => setSpending({ currency }));
  const note = waived === startOfMonth(today()) ? s.waived : unpriced > 0 && s.uncounted(unpriced);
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

export default function UsageSection(): ReactNode {
  const [offset, setOffset] = useState(0);
  const first = startOfMonth(today(), offset);
  const month = useCall("month_of_use", { day: first }, { placeholderData: keepPreviousData });
  const spending = useCall("spending", {});
  if (!month.data) return <Pending query={month} />;
  if (!spending.data) return <Pending query={spending} />;
  return (
    <div className="settings-groups">
      <section className="stack" aria-label={s.month}>
        <div className="wrap">
          <h2 className="grow">{formatDate(first, { year: "numeric", month: "long" })}</h2>
          <IconButton
            icon={ChevronLeft}
            data-repeatable
            label={common.previousMonth}
            onClick={() => setOffset(offset - 1)}
          />
          <IconButton
            icon={ChevronRight}
            data-repeatable
            label={common.nextMonth}
            disabled={offset === 0}
            onClick={() => setOffset(offset + 1)}
          />
        </div>
        <Month first={first} use={month.data} currency={spending.data.currency} />
      </section>
      <Limit spending={spending.data} unpriced={month.data.total.unpriced} />
      <Prices spending={spending.data} used={Object.keys(month.data.models)} />
    </div>
  );
}
