/** How times and items are put into words. */

import { common, priorityNames } from "../i18n/common";
import { formatDate, hasTwelveHours, rangeLabel, shortDate, timeOf } from "../i18n/dates";
import { now } from "../i18n/environment";
import type { When } from "../ipc/bindings";
import { dayOf, hasTime } from "../lib/days";
import { isClosed } from "../tasks/lists";
import { type Item, isAllDay, lastDayOf, missesDeadline, taskOf } from "./items";
import { minutesBetween } from "./minutes";
import { s } from "./strings";

export function longDay(day: string): string {
  return shortDate(day, { weekday: "long", month: "long" });
}

export function daysLabel(days: string[]): string {
  const [first = "", last = first] = [days[0], days.at(-1)];
  return first === last
    ? shortDate(first, { weekday: "short" })
    : `${shortDate(first)} – ${shortDate(last)}`;
}

export function timesOf({ start, end }: { start: When; end: When }): string {
  // When the clocks go back, an event can end at an earlier time than it began.
  return rangeLabel(start, Math.max(minutesBetween(start, end), 0));
}

/** In full, as in "Monday, March 8, 9:00 AM – 9:30 AM". */
export function whenOf(item: Item): string {
  const { start, end } = item;
  if (lastDayOf(item) === dayOf(start)) return s.parts([longDay(start), timesOf(item)]);
  const said = (when: When): string =>
    s.parts([shortDate(when, { weekday: "short" }), timeOf(when)]);
  return `${said(start)} – ${said(end)}`;
}

/** An item's time in a list of one day, where it may have begun earlier. */
export function timeOn(day: string, item: Item): string {
  if (hasTime(item.start) && dayOf(item.start) === day) return timeOf(item.start);
  const endsToday = hasTime(item.end) && dayOf(item.end) === day;
  return endsToday ? s.until(timeOf(item.end)) : s.allDay;
}

/** "9 AM", or "09:00" on a 24-hour clock. */
export function hourLabel(when: When): string {
  return hasTwelveHours() ? formatDate(when, { hour: "numeric" }) : timeOf(when);
}

/** The digits of a time, with no AM or PM. */
export function clockLabel(when: When): string {
  return timeOf(when).replace(/^\D+|\D+$/g, "");
}

function natureOf(item: Item): (string | false)[] {
  if (item.kind === "event") return [item.event.calendar_name];
  if (item.kind === "proposed") return [s.proposed];
  const task = taskOf(item);
  if (!task) return [s.foreseen];
  return [
    isClosed(task) && common.done,
    task.priority !== "medium" && common.withPriority(priorityNames[task.priority]),
    missesDeadline(item, now.get()) && s.afterDeadline,
    !isAllDay(item) && task.pinned && s.pinned,
  ];
}

/** All that the eye takes from an item's place and look. */
export function nameOf(item: Item): string {
  const when = item.kind === "deadline" ? common.dueOn(whenOf(item)) : whenOf(item);
  return s.parts([item.title, when, ...natureOf(item)]);
}
