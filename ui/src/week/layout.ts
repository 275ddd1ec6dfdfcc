/** Where things go: side by side on a day's timeline, and in lanes above it. */

import type { When } from "../ipc/bindings";
import { dayOf, daysBetween } from "../lib/days";
import { type Item, isAllDay, lastDayOf, touches } from "./items";
import { clamped, DAY_MINUTES, minutesBetween, STEP, type Stretch, snapped } from "./minutes";

/** How far a piece is set in from one that it lies over, as a share of the day's width. */
const INDENT = 0.125;

/** The part of an item that falls on one day. `left` and `width` are shares of the day's width. */
export interface Piece extends Stretch {
  item: Item;
  left: number;
  width: number;
  /** A piece lies over those in lower lanes. */
  lane: number;
}

/** An item above the timeline, across the days from `from` up to `to`, counted from the first. */
export interface Bar extends Stretch {
  item: Item;
  lane: number;
}

function overlap(a: Stretch, b: Stretch): boolean {
  return a.from < b.to && b.from < a.to;
}

function earlierThenLonger(a: Stretch, b: Stretch): number {
  return a.from - b.from || b.to - a.to;
}

/** Puts each of some sorted stretches in the first lane that has room for it. */
function inLanes<T extends Stretch>(sorted: T[]): (T & { lane: number })[] {
  const ends: number[] = [];
  return sorted.map((stretch) => {
    const free = ends.findIndex((end) => end <= stretch.from);
    const lane = free < 0 ? ends.length : free;
    ends[lane] = stretch.to;
    return { ...stretch, lane };
  });
}

/** Splits sorted stretches wherever nothing is going on. */
function clustersOf<T extends Stretch>(sorted: T[]): T[][] {
  const clusters: T[][] = [];
  let end = Number.NEGATIVE_INFINITY;
  for (const stretch of sorted) {
    if (stretch.from >= end) clusters.push([]);
    clusters.at(-1)?.push(stretch);
    end = Math.max(end, stretch.to);
  }
  return clusters;
}

function timedOn(day: string, items: Item[]): (Stretch & { item: Item })[] {
  return items
    .filter((item) => !isAllDay(item) && touches(item, day))
    .map((item) => {
      const from = clamped(minutesBetween(day, item.start), 0, DAY_MINUTES - STEP);
      return { item, from, to: clamped(minutesBetween(day, item.end), from + STEP, DAY_MINUTES) };
    });
}

/**
 * What overlaps shares the width, and each piece then widens into any room beside it. A piece may
 * also lie over another, set in a little, if it leaves that one's first `head` minutes in sight.
 */
export function piecesOn(day: string, items: Item[], head = DAY_MINUTES): Piece[] {
  const hidesHead = (upper: Stretch, lower: Stretch): boolean => upper.from < lower.from + head;
  return clustersOf(timedOn(day, items).sort(earlierThenLonger)).flatMap((cluster) => {
    const placed = inLanes(cluster).sort((a, b) => a.lane - b.lane);
    const lanes = 1 + Math.max(...placed.map(({ lane }) => lane));
    const indent = Math.min(INDENT, 1 / lanes);
    const pieces: Piece[] = [];
    for (const piece of placed) {
      const edges = pieces
        .filter((lower) => overlap(lower, piece))
        .map((lower) => lower.left + (hidesHead(piece, lower) ? lower.width : indent));
      const blocking = placed.filter(
        (upper) => upper.lane > piece.lane && overlap(upper, piece) && hidesHead(upper, piece),
      );
      const left = Math.max(0, ...edges);
      const right = Math.min(lanes, ...blocking.map(({ lane }) => lane)) / lanes;
      pieces.push({ ...piece, left, width: right - left });
    }
    return pieces.sort(earlierThenLonger);
  });
}

export function barsOver(days: string[], items: Item[]): Bar[] {
  const [first = ""] = days;
  const spans = items.filter(isAllDay).map((item) => ({
    item,
    from: Math.max(daysBetween(first, dayOf(item.start)), 0),
    to: Math.min(daysBetween(first, lastDayOf(item)) + 1, days.length),
  }));
  return inLanes(spans.filter(({ from, to }) => from < to).sort(earlierThenLonger));
}

/** The bars that can be drawn in so many lanes, when the last also has to count the others. */
export function foldedBars(bars: Bar[], lanes: number): Bar[] {
  const beyond = bars.filter(({ lane }) => lane >= lanes);
  return bars.filter((bar) => bar.lane < lanes - 1 || !beyond.some((other) => overlap(other, bar)));
}

/** The first minute of a day that has room for a block, within working hours if it can be. */
export function firstRoom(
  day: string,
  minutes: number,
  { items, hours, now }: { items: Item[]; hours: Stretch[]; now: When },
): number {
  const taken = timedOn(day, items).filter(({ item }) => item.kind !== "event" || item.event.busy);
  const present = day === dayOf(now) ? minutesBetween(day, now) : 0;
  const earliest = Math.min(
    snapped(Math.max(present, hours[0]?.from ?? 0), Math.ceil),
    DAY_MINUTES - STEP,
  );
  const free: Stretch[] = [];
  for (let from = earliest; from < DAY_MINUTES; from += STEP) {
    const block = { from, to: from + minutes };
    if (!taken.some((other) => overlap(other, block))) free.push(block);
  }
  const working = free.find(({ from, to }) => hours.some((at) => at.from <= from && to <= at.to));
  return (working ?? free[0])?.from ?? earliest;
}
