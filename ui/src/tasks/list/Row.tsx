import { ChevronRight } from "lucide-react";
import { memo, type ReactNode, useEffect, useRef, useState } from "react";
import { contextMenu } from "../../components/ContextMenu";
import { locale, now } from "../../i18n/environment";
import type { TaskRow } from "../../ipc/bindings";
import { useCall } from "../../ipc/queries";
import { dayOf } from "../../lib/days";
import { useSelected, useStore, withMembers } from "../../lib/store";
import { Editor } from "../editor/Editor";
import { isClosed, type List } from "../lists";
import { PriorityMark } from "../PriorityMark";
import { cursor, expanded, opened, selection } from "../state";
import { clickRow, takeFocus } from "./cursor";
import { Details } from "./Details";
import { beginDrag, dropTarget } from "./drag";
import { MoreSubtasks } from "./MoreSubtasks";
import { rowMenu } from "./menu";
import { rowTarget } from "./moves";
import { subtasksOf } from "./rows";
import { s } from "./strings";
import { Tick } from "./Tick";

const FRESH_MS = 3000;

interface Props {
  task: TaskRow;
  list: List;
  group: string;
  /** Whether this list shows subtasks under their parents. */
  nesting: boolean;
  /** Whether this row is under its parent. */
  nested?: boolean;
}

export const Row = memo(function Row(props: Props): ReactNode {
  const { task, nesting } = props;
  const open = useSelected(opened, (id) => id === task.id);
  const unfolded = useSelected(expanded, (ids) => ids.has(task.id)) && nesting && task.subtasks > 0;
  // Rows are memoised, so they watch the language and the day themselves.
  useStore(locale);
  useSelected(now, dayOf);
  if (open) return <Editor row={task} />;
  return (
    <>
      <Summary {...props} unfolded={unfolded} />
      {unfolded && <Children {...props} />}
    </>
  );
});

function Children({ task, list, group }: Props): ReactNode {
  const { data } = useCall("list_tasks", subtasksOf(task.id));
  return (
    <ul className="task-children">
      {data?.tasks.map((child) => (
        <li key={child.id} aria-label={child.title}>
          <Row task={child} list={list} group={group} nesting nested />
        </li>
      ))}
      <MoreSubtasks parent={task} />
    </ul>
  );
}

function Summary(props: Props & { unfolded: boolean }): ReactNode {
  const { task, list, group, nesting, nested, unfolded } = props;
  const { id } = task;
  const selected = useSelected(selection, (ids) => ids.has(id));
  const atCursor = useSelected(cursor, (at) => at === id);
  const [fresh] = useState(() => Math.abs(Date.now() - Date.parse(task.created)) < FRESH_MS);
  const title = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (atCursor && title.current) takeFocus(title.current);
  }, [atCursor]);

  const progress = `${task.subtasks_closed}/${task.subtasks}`;
  return (
    <div
      className="task"
      ref={dropTarget(rowTarget(id, group, nested ? task.parent : null))}
      data-task={id}
      data-selected={selected}
      data-fresh={fresh}
      {...contextMenu(s.menu, () => rowMenu(id))}
    >
      <Tick task={task} tabIndex={-1} />
      <button
        ref={title}
        type="button"
        className="task-title clip"
        aria-pressed={selected}
        onClick={(event) => clickRow(id, event)}
        onPointerDown={(event) => beginDrag(event, task, group)}
      >
        {task.title}
      </button>
      {!isClosed(task) && <PriorityMark priority={task.priority} />}
      {task.parent_title && !nested && (
        <span className="task-parent clip muted small">{task.parent_title}</span>
      )}
      {task.subtasks > 0 && (
        <button
          type="button"
          className="task-fold"
          tabIndex={-1}
          aria-label={s.subtasks(task.subtasks_closed, task.subtasks)}
          aria-expanded={unfolded}
          onClick={(event) =>
            nesting
              ? expanded.set(withMembers(expanded.get(), [id], !unfolded))
              : clickRow(id, event)
          }
        >
          {progress}
          {nesting && <ChevronRight />}
        </button>
      )}
      <Details task={task} list={list} group={group} />
    </div>
  );
}
