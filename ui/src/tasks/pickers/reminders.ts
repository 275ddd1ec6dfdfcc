import { common } from "../../i18n/common";
import { whenLabel } from "../../i18n/dates";
import type { Reminder } from "../../ipc/bindings";
import { s } from "./strings";

/** A reminder in words that the core reads back as the same reminder. */
export function reminderWords(reminder: Reminder): string {
  return reminder.kind === "at" ? reminder.at : `${reminder.minutes} minutes before`;
}

function spanOf(minutes: number): string {
  if (minutes % 1440 === 0) return common.days(minutes / 1440);
  return minutes % 60 === 0 ? s.hours(minutes / 60) : s.minutes(minutes);
}

export function reminderLabel(reminder: Reminder): string {
  if (reminder.kind === "at") return whenLabel(reminder.at);
  if (reminder.minutes === 0) return s.onTime;
  return (reminder.minutes > 0 ? s.before : s.after)(spanOf(Math.abs(reminder.minutes)));
}
