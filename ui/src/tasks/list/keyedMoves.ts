/**
 * A key's move is worked out from the rows on screen. Each press therefore waits until the list
 * shows the move before it, so that none is lost however fast they come.
 */

import { queueChange } from "../../history/queue";
import type { TaskId } from "../../ipc/bindings";
import { queryClient, refresh } from "../../ipc/queries";
import { lingering } from "../changes";
import { currentList, cursor, selection } from "../state";

const POLL_MS = 8;

/** What was selected when the key was pressed. */
export interface Chosen {
  ids: ReadonlySet<TaskId>;
  cursor: TaskId | null;
}

function isListBehind(): boolean {
  const stale = queryClient
    .getQueryCache()
    .findAll({ queryKey: ["list_tasks"], type: "active", stale: true });
  return lingering.get().size > 0 || stale.some(({ state }) => state.status !== "error");
}

async function listCatchesUp(): Promise<void> {
  await refresh("list_tasks");
  for (;;) {
    const wasBehind = isListBehind();
    // The pause lets new rows be drawn, which may in turn ask for their subtasks.
    await new Promise((resume) => setTimeout(resume, POLL_MS));
    if (!wasBehind && !isListBehind()) return;
  }
}

/** Makes a move of the present selection, after the moves that were asked for before it. */
export function queueMove(move: (chosen: Chosen) => Promise<void>): void {
  const chosen = { ids: selection.get(), cursor: cursor.get() };
  const list = currentList.get();
  queueChange(async () => {
    if (currentList.get() !== list) return;
    await move(chosen);
    await listCatchesUp();
  });
}
