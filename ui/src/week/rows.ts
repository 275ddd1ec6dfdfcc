/** What of an agenda the lists show beside their tasks. */

import type { AgendaEntry } from "../ipc/bindings";
import { dayOf } from "../lib/days";
import { type EventItem, isAllDay, itemOf, type TaskItem, touches } from "./items";

export type RowItem = EventItem | TaskItem;

/** A repeat that has a working time as well as a deadline is listed once, by the latter. */
function isListedRepeat({ kind, foreseen, task }: TaskItem): boolean {
  return foreseen && (kind === "deadline" || !task.pinned);
}

/** Each day's events, and then its future repeats. A day that has neither is left out. */
export function rowsByDay(days: string[], entries: AgendaEntry[]): [string, RowItem[]][] {
  const items = entries.map(itemOf);
  const events = items
    .filter((item) => item.kind === "event")
    .sort((a, b) => Number(isAllDay(b)) - Number(isAllDay(a)));
  const repeats = items.filter((item) => item.kind !== "event" && isListedRepeat(item));
  const all = days.map((day): [string, RowItem[]] => [
    day,
    [
      ...events.filter((item) => touches(item, day)),
      ...repeats.filter((item) => dayOf(item.start) === day),
    ],
  ]);
  return all.filter(([, rows]) => rows.length > 0);
}
