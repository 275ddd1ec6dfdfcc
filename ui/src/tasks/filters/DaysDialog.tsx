import { type ReactNode, useState } from "react";
import { Calendar } from "../../components/Calendar";
import { closeOverlay } from "../../components/Dialog";
import { FormDialog, SaveButtons } from "../../components/FormDialog";
import { common } from "../../i18n/common";
import { shortDate } from "../../i18n/dates";
import type { Days } from "../../ipc/bindings";
import { s } from "./strings";

const ENDS = ["from", "to"] as const;

interface Props {
  initial: Days;
  onApply: (days: Days) => void;
}

/** Either end may stay open. Choosing a day again takes it away. */
export default function DaysDialog({ initial, onApply }: Props): ReactNode {
  const [days, setDays] = useState(initial);

  function choose(end: keyof Days, day: string): void {
    const next = { ...days, [end]: days[end] === day ? null : day };
    const isBackwards = next.from !== null && next.to !== null && next.from > next.to;
    setDays(isBackwards ? { from: day, to: day } : next);
  }

  function apply(): void {
    onApply(days);
    closeOverlay();
  }

  return (
    <FormDialog
      title={s.chooseDates}
      shape="medium"
      onSubmit={apply}
      footer={<SaveButtons label={s.apply} disabled={!days.from && !days.to} />}
    >
      <div className="filter-days">
        {ENDS.map((end) => (
          <fieldset key={end}>
            <legend className="muted small">
              {common.labelled(s[end], days[end] ? shortDate(days[end]) : s.anyDate)}
            </legend>
            <Calendar chosen={days[end] ?? undefined} onChoose={(day) => choose(end, day)} />
          </fieldset>
        ))}
      </div>
    </FormDialog>
  );
}
