import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { timeOf, whenLabel } from "../i18n/dates";
import { say, saySchedule } from "../i18n/strings";
import type { FieldChange, FieldValue } from "../ipc/bindings";
import { dayOf, hasTime } from "../lib/days";
import { s } from "./strings";

const SCHEDULES = ["repeat", "reminders"];

export function wordsOf(value: FieldValue | null, field = ""): string {
  if (value === null) return s.emptied;
  if (typeof value === "string") return whenLabel(value);
  return SCHEDULES.includes(field) ? saySchedule(value) : say(value);
}

/** A move within one day names that day once. */
function newWords({ field, before, after }: FieldChange): string {
  const areDates = typeof before === "string" && typeof after === "string";
  const isSameDay = areDates && dayOf(before) === dayOf(after) && hasTime(after);
  return isSameDay ? timeOf(after) : wordsOf(after, field);
}

/** What each field of a task was, and what it became. */
export function ChangedValues({ values }: { values: FieldChange[] }): ReactNode {
  return (
    <dl className="receipt-values small">
      {values.map((change) => (
        <div key={change.field}>
          <dt>{say(change.label)}</dt>
          <dd>
            {change.before !== null && (
              <span className="muted">
                {wordsOf(change.before, change.field)}
                <ArrowRight role="img" aria-hidden={false} aria-label={s.becomes} />
              </span>
            )}
            <span className="receipt-new">{newWords(change)}</span>
          </dd>
        </div>
      ))}
    </dl>
  );
}
