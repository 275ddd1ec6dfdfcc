import { screen, showScreen } from "../app/layout";
import type { Focus, TaskId } from "../ipc/bindings";
import { cached } from "../ipc/queries";
import { createStore, rememberedStore } from "../lib/store";
import { chipsOf } from "./filters/chips";
import { criteriaOf, type List, queryOf, type Refinement, titleOf, viewList } from "./lists";

export const currentList = rememberedStore<List>("list", viewList("inbox"));
export const refinement = createStore<Refinement>({});
export const selection = createStore<ReadonlySet<TaskId>>(new Set());
/** The row that the arrow keys move from. */
export const cursor = createStore<TaskId | null>(null);
/** The row that is open for editing. */
export const opened = createStore<TaskId | null>(null);
/** Rows whose subtasks are showing. */
export const expanded = createStore<ReadonlySet<TaskId>>(new Set());
/** Asks the list to bring the task at this place in its query into view. */
export const scrollRequest = createStore<{ index: number } | null>(null);

export function select(id: TaskId | null): void {
  cursor.set(id);
  selection.set(new Set(id === null ? [] : [id]));
}

/** Narrowing may hide selected tasks, and nothing unseen should be acted on. */
export function refine(next: Refinement): void {
  refinement.set(next);
  opened.set(null);
  select(null);
}

export function refineFurther(change: Refinement): void {
  refine({ ...refinement.get(), ...change });
}

/** Changes the list behind whatever is in front of it. */
export function setList(list: List): void {
  if (JSON.stringify(list) !== JSON.stringify(currentList.get())) currentList.set(list);
  refine({});
  screen.set("tasks");
}

export function showList(list: List): void {
  setList(list);
  showScreen("tasks");
}

const KIND_NAMES: Partial<Record<List["kind"], string>> = {
  project: "project ",
  tag: "tag ",
  saved: "saved filter ",
};

/** What the user is looking at, for the assistant. */
export function currentFocus(): Focus {
  if (screen.get() !== "tasks") return {};
  const list = currentList.get();
  const name = (KIND_NAMES[list.kind] ?? "") + titleOf(list);
  const criteria = { ...criteriaOf(list, refinement.get()), sort: null };
  const filters = chipsOf(criteria, cached("overview", {})).map(({ label }) => label);
  return {
    view: filters.length > 0 ? `${name}, showing only: ${filters.join("; ")}` : name,
    filter: queryOf(list, refinement.get()).filter,
    selected: [...selection.get()],
  };
}
