import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { toastFailure } from "../../components/toasts";
import { common } from "../../i18n/common";
import { whenLabel } from "../../i18n/dates";
import type { TaskRow } from "../../ipc/bindings";
import { call } from "../../ipc/call";
import { useCall } from "../../ipc/queries";
import { useOnLeaving } from "../../lib/useOnLeaving";
import { hasDeadline } from "../deadlines";
import { MoreSubtasks } from "../list/MoreSubtasks";
import { subtasksOf } from "../list/rows";
import { Tick } from "../list/Tick";
import { isClosed } from "../lists";
import { PriorityMark } from "../PriorityMark";
import { openTask } from "../reveal";
import { s } from "./strings";

function dueLabel(task: TaskRow): string | null {
  const due = task.due && whenLabel(task.due);
  return due && hasDeadline(task) ? common.deadlineOn(due) : due;
}

export function Subtasks({ parent }: { parent: TaskRow }): ReactNode {
  const { data } = useCall("list_tasks", subtasksOf(parent.id));
  const [text, setText] = useState("");

  function add(): void {
    if (!text.trim()) return;
    setText("");
    call("quick_add", { lines: [{ text, defaults: { parent: parent.id } }] }).catch((error) => {
      setText((typedSince) => text + typedSince);
      toastFailure(error);
    });
  }
  useOnLeaving(add);

  return (
    <ul className="subtasks" aria-label={s.subtasks}>
      {data?.tasks.map((task) => (
        <li key={task.id}>
          <Tick task={task} />
          <button type="button" className="grow clip" onClick={() => openTask(task.id)}>
            {task.title}
          </button>
          {!isClosed(task) && <PriorityMark priority={task.priority} />}
          <span className="muted small">{dueLabel(task)}</span>
        </li>
      ))}
      <MoreSubtasks parent={parent} />
      <li>
        <Plus className="muted" />
        <input
          className="grow"
          aria-label={s.addSubtask}
          placeholder={s.addSubtask}
          value={text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={(event) => event.key === "Enter" && add()}
        />
      </li>
    </ul>
  );
}
