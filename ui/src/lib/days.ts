/** Calendar arithmetic on `YYYY-MM-DD`, done in UTC so that no change of clocks can shift a day. */

import type { When } from "../ipc/bindings";

const DAY_MS = 86_400_000;

export function dayOf(when: When): string {
  return when.slice(0, 10);
}

export function hasTime(when: When): boolean {
  return when.length > 10;
}

/** The wall-clock reading as a UTC date. */
export function toDate(when: When): Date {
  return new Date(hasTime(when) ? `${when}Z` : when);
}

export function addDays(day: string, count: number): string {
  return dayOf(new Date(toDate(day).getTime() + count * DAY_MS).toISOString());
}

export function daysBetween(from: string, to: string): number {
  return Math.round((toDate(to).getTime() - toDate(from).getTime()) / DAY_MS);
}

export function addMinutes(time: When, count: number): When {
  return new Date(toDate(time).getTime() + count * 60_000).toISOString().slice(0, 16);
}

/** The first day of the month that is `offset` months from a day's. */
export function startOfMonth(day: string, offset = 0): string {
  const date = toDate(day);
  date.setUTCMonth(date.getUTCMonth() + offset, 1);
  return dayOf(date.toISOString());
}

/** What is put off to next week is for its first working day, whichever day the week begins on. */
export function nextMonday(day: string): string {
  return addDays(day, 7 - ((toDate(day).getUTCDay() + 6) % 7));
}

export function daysFrom(first: string, count: number): string[] {
  return Array.from({ length: count }, (_, index) => addDays(first, index));
}

/** A time is late once it passes; a day only when it is over. */
export function isPast(when: When, now: When): boolean {
  return when < (hasTime(when) ? now : dayOf(now));
}
