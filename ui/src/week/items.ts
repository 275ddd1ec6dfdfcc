/** What is drawn on some days: their agenda, with a proposed plan and unsaved moves laid over it. */

import type { AgendaEntry, CalendarEvent, DayPlan, Task, TaskId, When } from "../ipc/bindings";
import { addMinutes, dayOf, hasTime, isPast } from "../lib/days";
import { isClosed } from "../tasks/lists";
import { DAY_MINUTES, minutesBetween } from "./minutes";

/** How long a task is taken to be when it has no length. */
export const USUAL_MINUTES = 30;

interface Shown {
  key: string;
  title: string;
  start: When;
  end: When;
}

export type EventItem = Shown & { kind: "event"; event: CalendarEvent };
export type TaskItem = Shown & { kind: "block" | "deadline"; task: Task; foreseen: boolean };
export type Item = EventItem | TaskItem | (Shown & { kind: "proposed" });

/** Where a task's block is, or is about to be. Without a start, it has none. */
export interface Placement {
  task: Task;
  start: When | null;
  minutes: number;
}

export function itemOf(entry: AgendaEntry, index: number): EventItem | TaskItem {
  const { start, end } = entry;
  if (entry.kind === "event")
    return { kind: "event", key: `event ${index}`, title: entry.title, start, end, event: entry };
  const { role: kind, task, is_foreseen: foreseen } = entry;
  const key = foreseen ? `${kind} ${task.id} ${start}` : `${kind} ${task.id}`;
  return { kind, key, title: task.title, start, end, task, foreseen };
}

/** The task that an item stands for, unless that is yet to be. */
export function taskOf(item: Item): Task | undefined {
  return "task" in item && !item.foreseen ? item.task : undefined;
}

export function unplaced(task: Task): Placement {
  return { task, start: null, minutes: task.minutes ?? USUAL_MINUTES };
}

export function placementOf(task: Task): Placement {
  const start = task.work_at ?? task.due;
  return { ...unplaced(task), start: start && hasTime(start) ? start : null };
}

/** What ends at midnight does not touch the day that begins then. */
export function lastDayOf({ start, end }: Item): string {
  return dayOf(hasTime(end) && end > start ? addMinutes(end, -1) : end);
}

export function touches(item: Item, day: string): boolean {
  return dayOf(item.start) <= day && day <= lastDayOf(item);
}

/** Whether it belongs above the timeline rather than on it. */
export function isAllDay({ kind, start, end }: Item): boolean {
  if (kind !== "event") return kind === "deadline";
  return !hasTime(start) || minutesBetween(start, end) >= DAY_MINUTES;
}

export function isOver({ end }: Item, now: When): boolean {
  return hasTime(end) ? end <= now : end < dayOf(now);
}

/** Whether it is a block of work that ends after a deadline which could still be met. */
export function missesDeadline(item: Item, now: When): boolean {
  const task = item.kind === "block" ? taskOf(item) : undefined;
  if (!task?.due || isClosed(task) || isPast(task.due, now)) return false;
  // A task that takes up time from its due time has that moved with it.
  return hasTime(task.due)
    ? task.work_at !== null && item.end > task.due
    : lastDayOf(item) > task.due;
}

function draftBlocks({ task, start, minutes }: Placement): Item[] {
  if (!start) return [];
  const { id, title } = task;
  const end = addMinutes(start, minutes);
  return [{ kind: "block", key: `block ${id}`, title, start, end, task, foreseen: false }];
}

export function itemsOf(
  entries: AgendaEntry[],
  drafts: Placement[],
  plan: DayPlan | undefined,
): Item[] {
  const proposed = plan?.blocks ?? [];
  const moves: [TaskId, When | null][] = [
    ...drafts.map(({ task, start }): [TaskId, When | null] => [task.id, start]),
    ...proposed.map(({ task, start }): [TaskId, When] => [task, start]),
    ...(plan?.left ?? [])
      .filter((left) => left.loses_block)
      .map(({ task }): [TaskId, null] => [task, null]),
  ];
  const moved = new Map(moves);

  function stays(item: Item): boolean {
    const task = taskOf(item);
    if (item.kind === "block") return !task || !moved.has(task.id);
    if (item.kind !== "deadline" || hasTime(item.start)) return true;
    // A block on the day that its task is due says all that the deadline would.
    const { id, work_at, due } = item.task;
    if (item.foreseen) return !(work_at && item.task.pinned && dayOf(work_at) === due);
    const start = moved.has(id) ? moved.get(id) : work_at;
    return !start || dayOf(start) !== item.start;
  }

  return [
    ...entries.map(itemOf).filter(stays),
    ...drafts.flatMap(draftBlocks),
    ...proposed.map(
      ({ task, ...block }): Item => ({ kind: "proposed", key: `proposed ${task}`, ...block }),
    ),
  ];
}
