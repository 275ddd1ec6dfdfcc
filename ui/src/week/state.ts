import { assistantPane, screen, showScreen, wantedFocus } from "../app/layout";
import { startOfWeek } from "../i18n/dates";
import { today } from "../i18n/environment";
import type { Task, TaskId } from "../ipc/bindings";
import { addDays, daysFrom, toDate } from "../lib/days";
import { createStore, rememberedStore } from "../lib/store";
import type { Item, Placement } from "./items";
import type { Stretch } from "./minutes";

export type Span = "day" | "week";

/** What the screen opens on. Going to one day, or planning it, does not change that. */
const usualSpan = rememberedStore<Span>("week-span", "week");
export const span = createStore(usualSpan.get());
export const trayShown = rememberedStore("week-tray", true);
/** The day that is shown, or whose week is. Null follows today. */
export const visited = createStore<string | null>(null);
/** Whether a plan is proposed for that day, which is then shown alone. */
export const planning = createStore(false);
/** The task that the keys act on. */
export const chosen = createStore<TaskId | null>(null);
/** The block under the pointer, while it is dragged. */
export const dragged = createStore<Placement | null>(null);
/** Moves that have been made, until the agenda shows them. */
export const unsettled = createStore<ReadonlyMap<TaskId, Placement>>(new Map());
/** What a screen reader is told of the last move. */
export const spoken = createStore("");
/** What is on the screen, for the keys. */
export const shown = createStore<{ items: Item[]; hours: Stretch[]; tasks: Task[] }>({
  items: [],
  hours: [],
  tasks: [],
});

export function isWeekShowing(): boolean {
  return screen.get() === "week" && assistantPane.get() !== "full";
}

export function currentDay(): string {
  return visited.get() ?? today();
}

export function currentSpan(): Span {
  return planning.get() ? "day" : span.get();
}

export function currentDays(): string[] {
  return currentSpan() === "day" ? [currentDay()] : daysFrom(startOfWeek(currentDay()), 7);
}

export function chosenTask(): Task | undefined {
  return shown.get().tasks.find(({ id }) => id === chosen.get());
}

/** A plan is for one day, so going anywhere puts it away. */
export function goTo(day: string, next: Span = currentSpan()): void {
  planning.set(false);
  span.set(next);
  visited.set(day === today() ? null : day);
}

export function chooseSpan(next: Span): void {
  usualSpan.set(next);
  goTo(currentDay(), next);
}

export function turnPage(step: 1 | -1): void {
  goTo(addDays(currentDay(), step * currentDays().length));
}

export function showDay(day: string): void {
  goTo(day, "day");
  showScreen("week");
}

export function planDay(day: string): void {
  goTo(day, span.get());
  planning.set(true);
  showScreen("week");
}

export function closePlan(): void {
  planning.set(false);
  wantedFocus.set("title");
}

/** Plans the coming day that is being looked at, or else today. */
export function planMyDay(): void {
  const isAhead = isWeekShowing() && currentSpan() === "day" && currentDay() > today();
  planDay(isAhead ? currentDay() : today());
}

/** A reply's link may name a day that has since passed, or no real day at all. */
export function followPlanLink(day = ""): void {
  const isReal = !Number.isNaN(toDate(day).getTime()) && addDays(day, 0) === day;
  if (isReal && day < today()) showDay(day);
  else planDay(isReal ? day : today());
}

/** The screen opens on the present, with no plan. */
export function backToNow(): void {
  goTo(today(), usualSpan.get());
}
