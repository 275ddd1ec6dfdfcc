/** Arithmetic on the wall clock, on which every day has 24 hours. */

import type { Hours, When } from "../ipc/bindings";
import { toDate } from "../lib/days";

const MINUTE_MS = 60_000;
export const DAY_MINUTES = 24 * 60;
/** Blocks move and grow by this many minutes, and none is drawn shorter. */
export const STEP = 15;

/** Minutes since a day's midnight. `to` is not part of it. */
export interface Stretch {
  from: number;
  to: number;
}

export function minutesBetween(from: When, to: When): number {
  return Math.round((toDate(to).getTime() - toDate(from).getTime()) / MINUTE_MS);
}

export function snapped(minutes: number, round = Math.round): number {
  return round(minutes / STEP) * STEP;
}

export function clamped(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

export function stretchOf({ from, until }: Hours): Stretch {
  const minutesOf = (time: string): number =>
    60 * Number(time.slice(0, 2)) + Number(time.slice(3, 5));
  return { from: minutesOf(from), to: minutesOf(until) };
}
