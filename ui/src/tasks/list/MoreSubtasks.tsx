import type { ReactNode } from "react";
import type { TaskRow } from "../../ipc/bindings";
import { showList } from "../state";
import { SUBTASKS_SHOWN, subtasksOf } from "./rows";
import { s } from "./strings";

/** Leads to a list of their own when there are too many subtasks to show under a row. */
export function MoreSubtasks({ parent }: { parent: TaskRow }): ReactNode {
  if (parent.subtasks <= SUBTASKS_SHOWN) return null;
  const { filter } = subtasksOf(parent.id).query;
  return (
    <li>
      <button
        type="button"
        className="link"
        onClick={() => showList({ kind: "filter", title: parent.title, filter, from: "tasks" })}
      >
        {s.allSubtasks(parent.subtasks)}
      </button>
    </li>
  );
}
