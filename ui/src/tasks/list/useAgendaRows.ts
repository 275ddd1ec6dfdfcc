import { keepPreviousData, type UseQueryResult } from "@tanstack/react-query";
import { useMemo } from "react";
import type { Agenda } from "../../ipc/bindings";
import { useCall } from "../../ipc/queries";
import { addDays, daysFrom } from "../../lib/days";
import { type RowItem, rowsByDay } from "../../week/rows";
import { isNarrowed, type List, type Refinement, typeOf } from "../lists";

/** The group of Today that holds its events. */
export const EVENTS_GROUP = "events";
/** How far Upcoming looks for events and repeats, which may go on for ever. */
const UPCOMING_DAYS = 28;

/** The events and future repeats that a list shows, by group. A filter is for tasks alone. */
export function useAgendaRows(
  list: List,
  narrowing: Refinement,
  today: string,
): { rows: Map<string, RowItem[]>; request: UseQueryResult<Agenda> } {
  const type = typeOf(list);
  const enabled = (type === "today" || type === "upcoming") && !isNarrowed(narrowing);
  const [from, count] = type === "today" ? [today, 1] : [addDays(today, 1), UPCOMING_DAYS];
  const request = useCall(
    "agenda",
    { from, to: addDays(from, count - 1) },
    { enabled, placeholderData: keepPreviousData },
  );
  const entries = enabled ? request.data?.entries : undefined;
  const rows = useMemo(() => {
    const byDay = entries ? rowsByDay(daysFrom(from, count), entries) : [];
    if (type !== "today") return new Map(byDay);
    // A repeat that falls today is there already, as the overdue task that it follows.
    const events = byDay.flatMap(([, items]) => items.filter(({ kind }) => kind === "event"));
    return new Map(events.length > 0 ? [[EVENTS_GROUP, events]] : []);
  }, [entries, type, from, count]);
  return { rows, request };
}
