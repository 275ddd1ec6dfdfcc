import { toastFailure, whileWaiting } from "../components/toasts";
import { announce, reverse } from "../history/actions";
import { s } from "../history/strings";
import type { BatchId, MoveTarget, Place, Receipt, TaskEdit, TaskId } from "../ipc/bindings";
import { call } from "../ipc/call";
import { refresh } from "../ipc/queries";
import { createStore, withMembers } from "../lib/store";

const LINGER_MS = 700;

/** Tasks just ticked, with the write that did it. Lists hold still while there are any. */
export const lingering = createStore<ReadonlyMap<TaskId, Promise<BatchId | null>>>(new Map());
/** Those of them that were ticked again, and so are open after all. */
export const unticked = createStore<ReadonlySet<TaskId>>(new Set());
let lingerTimer: number | undefined;

/** Announces a write, or its failure. */
export async function written(
  write: Promise<Receipt>,
  chosen: TaskId[] = [],
): Promise<BatchId | null> {
  try {
    const receipt = await whileWaiting(s.saving, write);
    announce(receipt, { chosen });
    return receipt.batch;
  } catch (error) {
    toastFailure(error);
    return null;
  }
}

export function editTasks(
  ids: TaskId[],
  edit: TaskEdit,
  place: Place | null = null,
): Promise<BatchId | null> {
  return written(call("edit_tasks", { ids, edit, place }), ids);
}

export function moveTasks(
  ids: TaskId[],
  to: MoveTarget,
  place: Place | null = null,
): Promise<BatchId | null> {
  return written(call("move_tasks", { ids, to, place }), ids);
}

export function deleteTasks(ids: TaskId[]): Promise<BatchId | null> {
  return written(call("delete_tasks", { ids }));
}

/** Writes at once, but lets the rows stay a moment. A second tick in that moment takes it back. */
export async function completeTasks(ids: TaskId[]): Promise<void> {
  const ticks = new Map(lingering.get());
  const [only] = ids.length === 1 ? ids : [];
  const earlier = only && !unticked.get().has(only) ? ticks.get(only) : undefined;
  const affected = earlier ? [...ticks.keys()].filter((id) => ticks.get(id) === earlier) : ids;
  const write = earlier ? takeBack(earlier) : editTasks(ids, { status: "done" });
  for (const id of affected) ticks.set(id, write);
  lingering.set(ticks);
  unticked.set(withMembers(unticked.get(), affected, earlier !== undefined));

  clearTimeout(lingerTimer);
  lingerTimer = window.setTimeout(async () => {
    await Promise.all(ticks.values());
    await refresh("list_tasks");
    if (lingering.get() !== ticks) return;
    lingering.set(new Map());
    unticked.set(new Set());
  }, LINGER_MS);
  await write;
}

async function takeBack(tick: Promise<BatchId | null>): Promise<null> {
  const batch = await tick;
  if (batch) await reverse("undo", batch);
  return null;
}
