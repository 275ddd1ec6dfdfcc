import { type ReactNode, useEffect } from "react";
import type { TaskId } from "../ipc/bindings";
import { useCall } from "../ipc/queries";
import { Editor } from "../tasks/editor/Editor";
import { opened } from "../tasks/state";
import { followTask } from "./cursor";

/** The lists' editor, over the foot of the timeline, so that the week stays in view. */
export function Sheet({ id }: { id: TaskId }): ReactNode {
  const { data: task, isError: gone } = useCall("task", { id }, { gcTime: 0 });
  useEffect(() => () => followTask(id), [id]);
  useEffect(() => {
    if (gone) opened.set(null);
  }, [gone]);
  return (
    task && (
      <div className="week-sheet">
        <Editor row={task} />
      </div>
    )
  );
}
