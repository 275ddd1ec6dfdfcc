import type { When } from "../ipc/bindings";
import { addDays, addMinutes, dayOf, daysBetween, hasTime, toDate } from "../lib/days";
import { common } from "./common";
import { locale, today, weekStart } from "./environment";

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
  return formatterFor(options).format(toDate(when));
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

/** "Today", "Friday" within the coming week, otherwise the date. */
export function dayLabel(when: When): string {
  const distance = daysBetween(today(), dayOf(when));
  const near = [common.yesterday, common.today, common.tomorrow][distance + 1];
  if (near) return near;
  return distance > 0 && distance < 7 ? formatDate(when, { weekday: "long" }) : shortDate(when);
}

export function whenLabel(when: When, minutes: number | null = null): string {
  return `${dayLabel(when)} ${rangeLabel(when, minutes)}`.trim();
}

/** Spelled out, for checking what some words were read as. */
export function fullLabel(when: When, minutes: number | null = null): string {
  return `${shortDate(when, { weekday: "short" })} ${rangeLabel(when, minutes)}`.trim();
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
