import { screen, showScreen } from "../app/layout";
import { toastFailure } from "../components/toasts";
import { today } from "../i18n/environment";
import type { TaskId, TaskRow } from "../ipc/bindings";
import { call } from "../ipc/call";
import { refresh } from "../ipc/queries";
import { withMembers } from "../lib/store";
import {
  homesOf,
  isBlankSearch,
  type List,
  nests,
  queryOf,
  type Refinement,
  STATUSES,
} from "./lists";
import { currentList, expanded, opened, refinement, scrollRequest, select, setList } from "./state";

/** A task, then its parent, and so on up. */
async function lineageOf(id: TaskId): Promise<TaskRow[]> {
  const task = await call("task", { id });
  return [task, ...(task.parent ? await lineageOf(task.parent) : [])];
}

/** Where a list shows a task: the place of its row, and the rows to unfold to get to it. */
async function find(
  lineage: TaskRow[],
  list: List,
  narrowed: Refinement,
): Promise<{ index: number; parents: TaskId[] } | null> {
  if (isBlankSearch(list, narrowed)) return null;
  const ids = await call("task_ids", { query: queryOf(list, narrowed) });
  const candidates = (nests(list, narrowed) ? lineage : lineage.slice(0, 1)).map((task) => task.id);
  const depth = candidates.findIndex((id) => ids.includes(id));
  const top = candidates[depth];
  return top ? { index: ids.indexOf(top), parents: candidates.slice(1, depth + 1) } : null;
}

async function scrollIn(lineage: TaskRow[], list: List | null): Promise<boolean> {
  const found = await find(lineage, list ?? currentList.get(), list ? {} : refinement.get());
  if (!found) return false;
  if (list) setList(list);
  expanded.set(withMembers(expanded.get(), found.parents, true));
  await refresh("list_tasks");
  scrollRequest.set({ index: found.index });
  return true;
}

/** Scrolls to a task if the open list has it, and says whether it does. */
export async function scrollToTask(id: TaskId): Promise<boolean> {
  return screen.get() === "tasks" && scrollIn(await lineageOf(id), null);
}

/** Brings a task into view, changing to a list that has it if the open one does not. */
async function showTask(id: TaskId): Promise<void> {
  if (await scrollToTask(id)) return;
  const lineage = await lineageOf(id);
  for (const task of lineage) {
    // An archived project's finished tasks are in no list of the sidebar.
    const filter = { project: task.project ?? "", statuses: STATUSES };
    const anywhere: List = {
      kind: "filter",
      title: task.project ?? task.title,
      filter,
      from: screen.get(),
    };
    for (const list of [...homesOf(task, today()), anywhere]) {
      if (await scrollIn(lineage, list)) return;
    }
  }
}

export async function openTask(id: TaskId): Promise<void> {
  try {
    await showTask(id);
    showScreen("tasks");
    select(id);
    opened.set(id);
  } catch (error) {
    toastFailure(error);
  }
}
