/**
 * The rule for writing dates.
 *
 * - The window uses `whenLabel`: Yesterday, Today, Tomorrow, the weekday within the coming week, and
 *   otherwise the date, then the time on the user's clock. It is worked out each time it is drawn.
 * - The day is spelled out, as in "Fri, Mar 12, 3:00 PM", where the user checks what their words were
 *   read as (`fullLabel`), and in notifications, which are never redrawn (`Context::spell_out`).
 *   A calendar, a chart or a heading for a period names its own days.
 * - The terminal writes 2027-03-12 15:00, with the weekday in a sentence or a heading.
 * - The core's messages are stored, so they use the terminal's form (`When::words`), which never goes
 *   stale. `restyle.ts` turns that into the window's form when one is shown. A date that a user,
 *   a model or a server wrote is left as it is.
 */

import type { When } from "../ipc/bindings";
import { addDays, addMinutes, dayOf, daysBetween, hasTime, toDate } from "../lib/days";
import { language, locale, today, weekStart } from "./environment";

// Making a formatter costs far more than using one, and every row of a list needs some.
const formatters = new Map<string, Intl.DateTimeFormat>();

const TIME: Intl.DateTimeFormatOptions = { hour: "numeric", minute: "2-digit" };

function formatterFor(options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat {
  const key = locale.get() + JSON.stringify(options);
  const formatter =
    formatters.get(key) ?? new Intl.DateTimeFormat(locale.get(), { ...options, timeZone: "UTC" });
  formatters.set(key, formatter);
  return formatter;
}

export function formatDate(when: When, options: Intl.DateTimeFormatOptions): string {
  // Chinese has two names for a weekday, and the core's messages use the short one.
  const isShortened = options.weekday === "long" && language.get() === "zh";
  const weekday = isShortened ? "short" : options.weekday;
  return formatterFor({ ...options, weekday }).format(toDate(when));
}

/** The first day of the user's week that holds a day. */
export function startOfWeek(day: string): string {
  return addDays(day, -((toDate(day).getUTCDay() + 7 - weekStart.get()) % 7));
}

/** "Mar 5", with the year when it is not this one. */
export function shortDate(when: When, more: Intl.DateTimeFormatOptions = {}): string {
  const year = when.slice(0, 4) === today().slice(0, 4) ? undefined : "numeric";
  return formatDate(when, { year, month: "short", day: "numeric", ...more });
}

export function timeOf(when: When): string {
  return hasTime(when) ? formatDate(when, TIME) : "";
}

export function hasTwelveHours(): boolean {
  return formatterFor(TIME).resolvedOptions().hour12 === true;
}

/** "9:30 – 11:00 AM", or only the time if it has no length. */
export function rangeLabel(from: When, minutes: number | null): string {
  if (!minutes || !hasTime(from)) return timeOf(from);
  const to = addMinutes(from, minutes);
  // The formatter would pad an hour that it does not pad alone, as in "08:30–09:15" beside "8:30".
  if (!hasTwelveHours()) return `${timeOf(from)}–${timeOf(to)}`;
  // Across midnight, it would spell out both dates.
  if (dayOf(to) !== dayOf(from)) return `${timeOf(from)} – ${timeOf(to)}`;
  return formatterFor(TIME).formatRange(toDate(from), toDate(to));
}

const nearDays = new Map<string, string[]>();

/** "yesterday", "today" or "tomorrow", if it is one of those. */
export function nearDay(when: When): string | undefined {
  let names = nearDays.get(locale.get());
  if (!names) {
    const relative = new Intl.RelativeTimeFormat(locale.get(), { numeric: "auto" });
    names = [-1, 0, 1].map((days) => relative.format(days, "day"));
    nearDays.set(locale.get(), names);
  }
  return names[daysBetween(today(), dayOf(when)) + 1];
}

/** "Today", "Friday" within the coming week, otherwise the date. */
export function dayLabel(when: When): string {
  const near = nearDay(when);
  if (near) return near.charAt(0).toUpperCase() + near.slice(1);
  const distance = daysBetween(today(), dayOf(when));
  return distance > 0 && distance < 7 ? formatDate(when, { weekday: "long" }) : shortDate(when);
}

/** English puts a comma after a date, as in "Mar 5, 4:00 PM", but none in "Today 4:00 PM". */
function withTime(day: string, time: string): string {
  if (!time) return day;
  const needsComma = language.get() === "en" && /\d/.test(day);
  return needsComma ? `${day}, ${time}` : `${day} ${time}`;
}

export function whenLabel(when: When, minutes: number | null = null): string {
  return withTime(dayLabel(when), rangeLabel(when, minutes));
}

/** Spelled out, for checking what some words were read as. */
export function fullLabel(when: When, minutes: number | null = null): string {
  return withTime(shortDate(when, { weekday: "short" }), rangeLabel(when, minutes));
}

/** "New York" for America/New_York, and "UTC+08:00" for an offset. */
export function zoneLabel(zone: string): string {
  if (/^[+-]/.test(zone)) return `UTC${zone}`;
  return zone.slice(zone.lastIndexOf("/") + 1).replaceAll("_", " ");
}

/** An instant as the wall clock here showed it. */
export function localWhen(timestamp: string): When {
  const date = new Date(timestamp);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}
