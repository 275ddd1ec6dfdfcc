/** Moving tasks within the open list. A drag and a key that show the same move do the same. */

import { now, today } from "../../i18n/environment";
import type { Clearable, Place, Task, TaskId } from "../../ipc/bindings";
import { call } from "../../ipc/call";
import { dayOf, isPast } from "../../lib/days";
import { withMembers } from "../../lib/store";
import { editTasks, moveTasks } from "../changes";
import { isOrderedByHand, nests, typeOf } from "../lists";
import { currentList, expanded, refinement } from "../state";
import { keepSelection } from "./cursor";
import type { Dragged, DropTarget } from "./drag";
import type { Chosen } from "./keyedMoves";
import { lineAt, lineOf } from "./layout";
import { isOverdueGroup } from "./overdue";
import { type Entry, entries, outermost, shown, subtasksOf } from "./rows";

function isNested(id: TaskId): boolean {
  return entries().some(({ task, above }) => task.id === id && above.length > 0);
}

/** Makes tasks rows of one of the list's groups. */
function moveToGroup(ids: TaskId[], group: string, place: Place | null): Promise<unknown> {
  const type = typeOf(currentList.get());
  if (type === "today" && group === "today") return moveTasks(ids, "today", place);
  if (type === "upcoming") return moveTasks(ids, { day: group }, place);
  if (type === "waiting") return editTasks(ids, { waiting_for: group }, place);
  const moving = entries().filter(({ task }) => ids.includes(task.id));
  const nested = moving.some(({ above }) => above.length > 0);
  const clear: Clearable[] = nested ? ["parent"] : [];
  if (type === "project" && !group) clear.push("heading");
  const heading = type === "project" && group ? group : undefined;
  // A subtask was in Someday only through its parent. Setting it aside would clear any dates.
  const undated = moving.every(({ task }) => !task.due && !task.start);
  const someday = (nested && undated && type === "someday") || undefined;
  return editTasks(ids, { clear, heading, someday }, place);
}

/** No move makes a task overdue, turns back its time of day, or changes when it was finished. */
function canJoin(group: string, { due }: Task): boolean {
  const type = typeOf(currentList.get());
  if (type !== "today") return type !== "done";
  const missedToday = due !== null && dayOf(due) === today() && isPast(due, now.get());
  return group === "today" && !missedToday;
}

export function groupTarget(group: string): DropTarget {
  return {
    accepts: ({ task }) => canJoin(group, task),
    drop: async ({ ids }) => moveToGroup(await outermost(ids), group, null),
  };
}

/** Whether the tasks already stand together, just before or just after the row `anchor`. */
function isThereAlready(ids: TaskId[], anchor: TaskId, after: boolean): boolean {
  const rows = entries();
  const row = rows.find(({ task }) => task.id === anchor);
  if (!row) return false;
  const peers = peersOf(row, rows);
  const first = after ? peers.indexOf(row) + 1 : peers.indexOf(row) - ids.length;
  return ids.every((id, place) => peers[first + place]?.task.id === id);
}

/** `parent` is the row that this one is nested under. */
export function rowTarget(id: TaskId, group: string, parent: TaskId | null): DropTarget {
  const isByHand = (): boolean =>
    isOrderedByHand(currentList.get(), refinement.get()) && !isOverdueGroup(group);
  function accepts(dragged: Dragged): boolean {
    const above = entries().find(({ task }) => task.id === id)?.above ?? [];
    if ([id, ...above].some((row) => dragged.ids.has(row))) return false;
    if (parent) return true;
    if (dragged.group !== group) return canJoin(group, dragged.task);
    return isByHand() || isNested(dragged.task.id);
  }
  async function drop(dragged: Dragged, after: boolean): Promise<unknown> {
    const ids = await outermost(dragged.ids);
    if (isThereAlready(ids, id, after)) return;
    const place = after ? { after: id } : { before: id };
    if (parent) return editTasks(ids, { parent }, place);
    return moveToGroup(ids, group, isByHand() ? place : null);
  }
  return { between: true, accepts, drop };
}

function groupOf({ index }: Entry): string | undefined {
  const layout = shown.get()?.layout;
  return layout && lineAt(layout, lineOf(layout, index))?.section.key;
}

/** The rows in the same group as `row` and at its level, itself included. */
function peersOf(row: Entry, rows: Entry[]): Entry[] {
  return rows.filter((other) => other.above[0] === row.above[0] && groupOf(other) === groupOf(row));
}

/** The selected rows in the cursor's group and at its level, and the row next to them. */
function selectedPeers(chosen: Chosen, step: 1 | -1): { moving: Entry[]; neighbour?: Entry } {
  const rows = entries();
  const isSelected = ({ task }: Entry): boolean => chosen.ids.has(task.id);
  const { tasks = [], total = 0 } = shown.get()?.slice ?? {};
  // In a long list, a key must not move just the part of the selection that happens to be loaded.
  if (tasks.length < total && rows.filter(isSelected).length < chosen.ids.size)
    return { moving: [] };
  const leaders = rows.filter(
    (row) => isSelected(row) && !row.above.some((id) => chosen.ids.has(id)),
  );
  const lead = leaders.find(({ task }) => task.id === chosen.cursor) ?? leaders[0];
  const peers = lead ? peersOf(lead, rows) : [];
  const edge = step === 1 ? peers.findLastIndex(isSelected) : peers.findIndex(isSelected);
  return { moving: peers.filter(isSelected), neighbour: peers[edge + step] };
}

/** Passes the next row, or goes to the near end of the next group. */
export async function reorder(chosen: Chosen, step: 1 | -1): Promise<void> {
  const { moving, neighbour } = selectedPeers(chosen, step);
  const ids = moving.map(({ task }) => task.id);
  if (neighbour) {
    if (isOverdueGroup(groupOf(neighbour) ?? "")) return;
    const { id } = neighbour.task;
    await editTasks(ids, {}, step === 1 ? { after: id } : { before: id });
    return;
  }
  const edge = moving.at(step === 1 ? -1 : 0);
  const sections = shown.get()?.layout.sections;
  if (!edge || !sections || edge.above.length > 0) return;
  const next = sections[sections.findIndex(({ key }) => key === groupOf(edge)) + step];
  if (!next || !canJoin(next.key, edge.task)) return;
  const nearest = step === 1 ? next.first : next.first + next.count - 1;
  if (nearest !== edge.index + step) return;
  const id = entries().find(({ index }) => next.count > 0 && index === nearest)?.task.id;
  const place = id ? (step === 1 ? { before: id } : { after: id }) : null;
  await moveToGroup(ids, next.key, place);
}

/** Makes the selected rows the last subtasks of the row above them in their group. */
export async function indent(chosen: Chosen): Promise<void> {
  const { moving, neighbour } = selectedPeers(chosen, -1);
  if (!neighbour) return;
  const parent = neighbour.task.id;
  const nesting = nests(currentList.get(), refinement.get());
  const last = nesting ? (await call("task_ids", subtasksOf(parent))).at(-1) : undefined;
  expanded.set(withMembers(expanded.get(), [parent], true));
  keepSelection();
  const ids = moving.map(({ task }) => task.id);
  await editTasks(ids, { parent }, last ? { after: last } : null);
}

export async function outdent(chosen: Chosen): Promise<void> {
  await moveTasks(await outermost(chosen.ids), "out_of_parent");
}
