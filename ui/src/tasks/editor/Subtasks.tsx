import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { toastFailure } from "../../components/toasts";
import { whenLabel } from "../../i18n/dates";
import type { TaskRow } from "../../ipc/bindings";
import { call } from "../../ipc/call";
import { useCall } from "../../ipc/queries";
import { useOnLeaving } from "../../lib/useOnLeaving";
import { MoreSubtasks } from "../list/MoreSubtasks";
import { subtasksOf } from "../list/rows";
import { Tick } from "../list/Tick";
import { openTask } from "../reveal";
import { s } from "./strings";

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
          {task.due && <span className="muted small">{whenLabel(task.due)}</span>}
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
