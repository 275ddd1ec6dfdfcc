/** The rows that the open list has loaded, for the code that acts on them from outside it. */

import type { TaskId, TaskQuery, TaskRow } from "../../ipc/bindings";
import { call } from "../../ipc/call";
import { cached } from "../../ipc/queries";
import { createStore } from "../../lib/store";
import { nests, queryOf, STATUSES } from "../lists";
import { currentList, expanded, opened, refinement } from "../state";
import type { Layout, Slice } from "./layout";

export const SUBTASKS_SHOWN = 100;

export interface Entry {
  task: TaskRow;
  /** The place in the query of this task, or of the row that it is nested under. */
  index: number;
  /** The rows that it is nested under, the nearest first. */
  above: TaskId[];
}

export const shown = createStore<{ slice: Slice; layout: Layout } | undefined>(undefined);

export function subtasksOf(parent: TaskId): { query: TaskQuery } {
  return {
    query: { filter: { parent, statuses: STATUSES }, sort: "manual", limit: SUBTASKS_SHOWN },
  };
}

/** The loaded rows from top to bottom, unfolded subtasks included. */
export function entries(): Entry[] {
  const nesting = nests(currentList.get(), refinement.get());
  function branch(task: TaskRow, index: number, above: TaskId[]): Entry[] {
    const unfolded = nesting && expanded.get().has(task.id) && opened.get() !== task.id;
    const children = unfolded ? cached("list_tasks", subtasksOf(task.id))?.tasks : undefined;
    return [
      { task, index, above },
      ...(children ?? []).flatMap((child) => branch(child, index, [task.id, ...above])),
    ];
  }
  const { tasks = [], offset = 0 } = shown.get()?.slice ?? {};
  return tasks.flatMap((task, place) => branch(task, offset + place, []));
}

/** The whole list's own rows, loaded or not. */
export function allIds(): Promise<TaskId[]> {
  return call("task_ids", { query: queryOf(currentList.get(), refinement.get()) });
}

/** Tasks from top to bottom, leaving out those that are nested under another of them. */
export async function outermost(chosen: ReadonlySet<TaskId>): Promise<TaskId[]> {
  const loaded = entries().filter(({ task }) => chosen.has(task.id));
  const places = new Map(loaded.map(({ task, index }) => [task.id, index]));
  if (loaded.length < chosen.size) {
    for (const [index, id] of (await allIds()).entries()) places.set(id, index);
  }
  const carried = loaded.filter(({ above }) => above.some((id) => chosen.has(id)));
  const ids = new Set([...places.keys(), ...chosen]);
  for (const { task } of carried) ids.delete(task.id);
  const placeOf = (id: TaskId): number => places.get(id) ?? places.size;
  return [...ids].filter((id) => chosen.has(id)).sort((a, b) => placeOf(a) - placeOf(b));
}
