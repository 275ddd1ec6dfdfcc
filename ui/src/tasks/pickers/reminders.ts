import { common } from "../../i18n/common";
import { whenLabel } from "../../i18n/dates";
import type { Reminder } from "../../ipc/bindings";
import { s } from "./strings";

/** A reminder in words that the core reads back as the same reminder. */
export function reminderWords(reminder: Reminder): string {
  if ("at" in reminder) return reminder.at;
  return `${reminder.minutes} minutes before${reminder.kind === "before_work" ? " work" : ""}`;
}

function spanOf(minutes: number): string {
  if (minutes % 1440 === 0) return common.days(minutes / 1440);
  return minutes % 60 === 0 ? s.hours(minutes / 60) : s.minutes(minutes);
}

export function reminderLabel(reminder: Reminder): string {
  if ("at" in reminder) return whenLabel(reminder.at);
  const [onTime, before, after] =
    reminder.kind === "before_work"
      ? [s.atWork, s.beforeWork, s.afterWork]
      : [s.onTime, s.before, s.after];
  if (reminder.minutes === 0) return onTime;
  return (reminder.minutes > 0 ? before : after)(spanOf(Math.abs(reminder.minutes)));
}
