import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Pending } from "../components/States";
import { lengthLabel } from "../i18n/amounts";
import { common } from "../i18n/common";
import { dayLabel } from "../i18n/dates";
import { now } from "../i18n/environment";
import { number } from "../i18n/strings";
import type { Task, TaskPage, TaskQuery } from "../ipc/bindings";
import { isPast } from "../lib/days";
import { useSelected, useStore } from "../lib/store";
import { hasDeadline } from "../tasks/deadlines";
import { PriorityMark } from "../tasks/PriorityMark";
import { taskMenuProps } from "./menu";
import { chosen, dragged, unsettled } from "./state";
import { s } from "./strings";
import { TaskButton } from "./TaskButton";

export const UNSCHEDULED: TaskQuery = { filter: { unscheduled: true }, sort: "due", limit: 100 };

function TrayTask({ task }: { task: Task }): ReactNode {
  const { id, title, due, minutes } = task;
  const isChosen = useSelected(chosen, (other) => other === id);
  const isDragged = useSelected(dragged, (placement) => placement?.task.id === id);
  const isLate = useSelected(now, (time) => due !== null && isPast(due, time));
  const day = due && dayLabel(due);
  const date = day && hasDeadline(task) ? common.deadlineOn(day) : day;
  return (
    <li
      className="tray-task"
      data-chosen={isChosen}
      data-dragged={isDragged}
      {...taskMenuProps(task)}
    >
      <TaskButton task={task} title={title}>
        <span className="tray-title clip">
          <PriorityMark priority={task.priority} />
          {title}
        </span>
        {(due || minutes) && (
          <span className="tray-details">
            {date && <span className={isLate ? "danger" : undefined}>{date}</span>}
            {minutes && <span>{lengthLabel(minutes)}</span>}
          </span>
        )}
      </TaskButton>
    </li>
  );
}

/** The open tasks that have no time yet, the soonest due first. */
export function Tray({ request }: { request: UseQueryResult<TaskPage> }): ReactNode {
  const moves = useStore(unsettled);
  const isTarget = useSelected(dragged, (placement) => placement?.start === null);
  const { tasks = [], total = 0 } = request.data ?? {};
  return (
    <section
      className="week-side week-tray"
      aria-label={s.unscheduledTasks}
      data-drop={isTarget ? "on" : undefined}
    >
      <header>
        <h2>{s.unscheduled}</h2>
        {total > 0 && <span className="muted small">{number(total)}</span>}
        <span className="tray-hint muted small clip">
          {isTarget ? s.dropHint : total > 0 && s.dragHint}
        </span>
      </header>
      {!request.data && <Pending query={request} />}
      {request.data && total === 0 && <p className="muted small">{s.allScheduled}</p>}
      {total > 0 && (
        <ul>
          {tasks
            .filter(({ id }) => !moves.get(id)?.start)
            .map((task) => (
              <TrayTask key={task.id} task={task} />
            ))}
          {total > tasks.length && (
            <li className="tray-rest muted small">{common.more(total - tasks.length)}</li>
          )}
        </ul>
      )}
    </section>
  );
}
