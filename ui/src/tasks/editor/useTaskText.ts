import { useRef } from "react";
import { toastFailure } from "../../components/toasts";
import { useLiveText } from "../../components/useLiveText";
import type { Bound } from "../../components/useSavedText";
import { announce } from "../../history/actions";
import type { BatchId, Task } from "../../ipc/bindings";
import { call } from "../../ipc/call";
import { refresh } from "../../ipc/queries";

/** A task's title or notes. All that is typed during one stay in the field is one Undo. */
export function useTaskText(task: Task, field: "title" | "notes"): Bound {
  const stay = useRef<{ original: string; batch: BatchId | null }>(null);
  return useLiveText(task[field], async (typed, finished) => {
    const { original, batch } = stay.current ?? { original: task[field], batch: null };
    const isBlank = typed.trim() === "";
    // A task needs a title, so one that is left blank goes back to what it was.
    if (field === "title" && isBlank && !finished) return true;
    const ifBlank = field === "title" ? original : "";
    try {
      const edit = { [field]: isBlank ? ifBlank : typed };
      const receipt = await call("amend_task", { id: task.id, edit, earlier: batch });
      stay.current = finished ? null : { original, batch: receipt.batch ?? batch };
      if (finished) announce(receipt, { chosen: [task.id] });
      await refresh("task");
      return true;
    } catch (error) {
      toastFailure(error);
      return false;
    }
  });
}
