/** Scheduling tasks. A move is drawn at once, and written after the moves that came before it. */

import { queueChange } from "../history/queue";
import { now, today } from "../i18n/environment";
import type { BatchId, Task, TaskId } from "../ipc/bindings";
import { call } from "../ipc/call";
import { queryClient, refresh } from "../ipc/queries";
import { addMinutes, dayOf } from "../lib/days";
import { editTasks, written } from "../tasks/changes";
import { followTask } from "./cursor";
import { type Placement, placementOf, unplaced } from "./items";
import { firstRoom } from "./layout";
import { clamped, DAY_MINUTES, STEP } from "./minutes";
import {
  chosen,
  chosenTask,
  currentDay,
  currentDays,
  goTo,
  shown,
  spoken,
  unsettled,
} from "./state";
import { s } from "./strings";
import { longDay, timesOf } from "./words";

const POLL_MS = 8;
/** After so long a pause, a key begins a new run. */
const RUN_PAUSE_MS = 30_000;

/** Moves of one task that are one Undo. */
interface Run {
  task: TaskId;
  batch: BatchId | null;
}

let keyed: { run: Run; at: number } | undefined;
chosen.subscribe(() => {
  keyed = undefined;
});

// Whatever moves the chosen task, be it Undo or a picker, focus goes with it.
let lastSeen: Task[] = [];
shown.subscribe(() => {
  const task = chosenTask();
  const before = lastSeen.find(({ id }) => id === task?.id);
  if (task && (!before || placementOf(before).start !== placementOf(task).start))
    followTask(task.id);
  lastSeen = shown.get().tasks;
});

export function currentPlacement(task: Task): Placement {
  return unsettled.get().get(task.id) ?? placementOf(task);
}

async function settle(placement: Placement): Promise<void> {
  const { id } = placement.task;
  await refresh("agenda", "list_tasks");
  // The write's own announcement may have begun the fetch anew.
  do await new Promise((resume) => setTimeout(resume, POLL_MS));
  while (["agenda", "list_tasks"].some((name) => queryClient.isFetching({ queryKey: [name] })));
  if (unsettled.get().get(id) !== placement) return;
  unsettled.set(new Map([...unsettled.get()].filter(([other]) => other !== id)));
  if (chosen.get() === id) followTask(id);
}

function describe({ task, start, minutes }: Placement): string {
  if (!start) return s.nowUnscheduled(task.title);
  return s.parts([task.title, longDay(start), timesOf({ start, end: addMinutes(start, minutes) })]);
}

function write(next: Placement, run: Run): void {
  const { task, start: at } = next;
  const before = currentPlacement(task);
  if (before.start === at && before.minutes === next.minutes) return;
  // A task that was only moved is not given a length.
  const minutes = before.minutes === next.minutes ? null : next.minutes;
  unsettled.set(new Map(unsettled.get()).set(task.id, next));
  spoken.set(describe(next));
  followTask(task.id);
  queueChange(async () => {
    const move = call("schedule_task", { id: task.id, at, minutes, earlier: run.batch });
    run.batch = await written(move, [task.id]);
    void settle(next);
  });
}

/** Makes a move that is an Undo of its own. */
export function place(next: Placement): void {
  keyed = undefined;
  write(next, { task: next.task.id, batch: null });
}

function placeByKey(next: Placement): void {
  const { id } = next.task;
  const goesOn = keyed?.run.task === id && Date.now() - keyed.at < RUN_PAUSE_MS;
  keyed = { run: keyed && goesOn ? keyed.run : { task: id, batch: null }, at: Date.now() };
  if (next.start && !currentDays().includes(dayOf(next.start))) goTo(dayOf(next.start));
  write(next, keyed.run);
}

export function moveBy(task: Task, minutes: number): void {
  const placement = currentPlacement(task);
  if (placement.start) placeByKey({ ...placement, start: addMinutes(placement.start, minutes) });
}

export function resizeBy(task: Task, change: number): void {
  const placement = currentPlacement(task);
  const least = Math.min(STEP, placement.minutes);
  placeByKey({ ...placement, minutes: clamped(placement.minutes + change, least, DAY_MINUTES) });
}

/** The first free time of the day that is being looked at, which in this week is not a past one. */
export function firstFreeTime(minutes: number): string {
  const day = currentDay() < today() && currentDays().includes(today()) ? today() : currentDay();
  return addMinutes(day, firstRoom(day, minutes, { ...shown.get(), now: now.get() }));
}

export function schedule(task: Task): void {
  const placement = currentPlacement(task);
  placeByKey({ ...placement, start: firstFreeTime(placement.minutes) });
}

export function unschedule(task: Task): void {
  place({ ...unplaced(task), minutes: currentPlacement(task).minutes });
}

export function togglePin({ id, pinned }: Task): void {
  queueChange(async () => void (await editTasks([id], { pinned: !pinned })));
}
