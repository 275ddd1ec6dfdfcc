import { expect, test } from "vitest";
import type { AgendaEntry, DayPlan, Task } from "../ipc/bindings";
import { addMinutes, daysFrom } from "../lib/days";
import { type Item, itemOf, itemsOf } from "./items";
import { barsOver, firstRoom, foldedBars, type Piece, piecesOn } from "./layout";

const MONDAY = "2027-03-08";
const WEEK = daysFrom(MONDAY, 7);

/** A time alone is on Monday. */
function when(text: string): string {
  return text.length === 5 ? `${MONDAY}T${text}` : text;
}

function event(title: string, start: string, end: string, busy = true): Item {
  const entry = { kind: "event", title, start: when(start), end: when(end), busy };
  return itemOf(entry as AgendaEntry, 0);
}

function across(items: Item[], head?: number): [string, number, number][] {
  return piecesOn(MONDAY, items, head).map(({ item, left, width }) => [item.title, left, width]);
}

function down(day: string, item: Item): number[] {
  return piecesOn(day, [item]).flatMap(({ from, to }) => [from, to]);
}

test("what overlaps is side by side, and what only touches is not", () => {
  const items = [
    event("b", "09:30", "10:30"),
    event("a", "09:00", "10:00"),
    event("c", "10:30", "11:00"),
  ];
  expect(across(items)).toEqual([
    ["a", 0, 0.5],
    ["b", 0.5, 0.5],
    ["c", 0, 1],
  ]);
});

test("a piece widens into the room beside it", () => {
  const crowd = ["b", "c", "d"].map((title) => event(title, "09:00", "10:00"));
  const items = [event("a", "09:00", "12:00"), ...crowd, event("e", "10:00", "11:00")];
  expect(across(items).at(-1)).toEqual(["e", 0.25, 0.75]);
});

test("a later piece may lie over an earlier one, below its head", () => {
  const items = [
    event("a", "09:00", "12:00"),
    event("b", "10:00", "11:00"),
    event("c", "13:00", "14:00"),
    event("d", "13:15", "14:00"),
  ];
  expect(across(items, 30)).toEqual([
    ["a", 0, 1],
    ["b", 0.125, 0.875],
    ["c", 0, 0.5],
    ["d", 0.5, 0.5],
  ]);
});

test.each([30, 1440])("no piece covers another's first %i minutes, however they fall", (head) => {
  const covers = (upper: Piece, lower: Piece): boolean =>
    upper !== lower &&
    upper.lane >= lower.lane &&
    upper.from < Math.min(lower.to, lower.from + head) &&
    lower.from < upper.to &&
    Math.min(upper.left + upper.width, lower.left + lower.width) >
      Math.max(upper.left, lower.left) + 1e-9;
  let seed = 7;
  const below = (limit: number): number => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  for (let round = 0; round < 100; round++) {
    const items = Array.from({ length: 12 }, () => {
      const start = addMinutes(MONDAY, below(1440));
      return event("", start, addMinutes(start, below(300)));
    });
    const pieces = piecesOn(MONDAY, items, head);
    const covered = pieces.filter((lower) => pieces.some((upper) => covers(upper, lower)));
    expect([pieces.filter(({ width }) => width > 0.08).length, covered]).toEqual([12, []]);
  }
});

test("an event across midnight is on both days, unless it ends at midnight", () => {
  const flight = event("", "22:00", "2027-03-09T06:00");
  expect([down(MONDAY, flight), down("2027-03-09", flight)]).toEqual([
    [1320, 1440],
    [0, 360],
  ]);
  expect(down("2027-03-09", event("", "22:00", "2027-03-09T00:00"))).toEqual([]);
});

test("an event with no length can still be seen, at either end of the day", () => {
  expect(down(MONDAY, event("", "00:00", "00:00"))).toEqual([0, 15]);
  expect(down(MONDAY, event("", "23:59", "23:59"))).toEqual([1425, 1440]);
});

test("whole days are cut to the week and share lanes", () => {
  const items = [
    event("birthday", "2027-03-09", "2027-03-09"),
    event("trip", "2027-03-05", "2027-03-10"),
    event("fair", "2027-03-11T09:00", "2027-03-20T17:00"),
    event("over", "2027-03-06T00:00", "2027-03-08T00:00"),
    event("call", "09:00", "10:00"),
  ];
  const bars = barsOver(WEEK, items).map(({ item, from, to, lane }) => [
    item.title,
    from,
    to,
    lane,
  ]);
  expect(bars).toEqual([
    ["trip", 0, 3, 0],
    ["birthday", 1, 2, 1],
    ["fair", 3, 7, 0],
  ]);
});

test("the last lane gives way to a count only on a day that has more", () => {
  const on = (day: string, titles: string): Item[] =>
    [...titles].map((title) => event(title, day, day));
  const bars = barsOver(WEEK, [...on(MONDAY, "abc"), ...on("2027-03-09", "defg")]);
  expect(foldedBars(bars, 3).map(({ item }) => item.title)).toEqual([..."abcde"]);
});

test("the first room is after now, clear of what is busy, and in working hours if it can be", () => {
  const hours = [
    { from: 540, to: 720 },
    { from: 780, to: 1080 },
  ];
  const items = [event("", "09:30", "11:00"), event("", "11:00", "12:00", false)];
  const room = (minutes: number, now: string): number =>
    firstRoom(MONDAY, minutes, { items, hours, now: when(now) }) / 60;
  expect([room(30, "07:00"), room(30, "09:01"), room(90, "09:01")]).toEqual([9, 11, 13]);
  expect([room(30, "19:20"), room(30, "23:59")]).toEqual([19.5, 23.75]);
});

test("a plan and a move each take the place of a task's block, and of its deadline that day", () => {
  const task = { id: "1", title: "Write", due: MONDAY, work_at: "2027-03-07T09:00" } as Task;
  const time = { kind: "task", task, is_foreseen: false } as const;
  const entries: AgendaEntry[] = [
    { ...time, role: "block", start: "2027-03-07T09:00", end: "2027-03-07T09:30" },
    { ...time, role: "deadline", start: MONDAY, end: MONDAY },
  ];
  const blocks = [{ task: "1", title: "Write", start: when("10:00"), end: when("10:30") }];
  const plan: DayPlan = { day: MONDAY, from: when("09:00"), is_over: false, blocks, left: [] };
  const seen = (items: Item[]): string[] => items.map(({ kind, end }) => `${kind} ${end}`);

  expect(seen(itemsOf(entries, [], plan))).toEqual(["proposed 2027-03-08T10:30"]);
  expect(seen(itemsOf(entries, [{ task, start: when("14:00"), minutes: 45 }], undefined))).toEqual([
    "block 2027-03-08T14:45",
  ]);
  expect(seen(itemsOf(entries, [{ task, start: null, minutes: 30 }], undefined))).toEqual([
    "deadline 2027-03-08",
  ]);
});
