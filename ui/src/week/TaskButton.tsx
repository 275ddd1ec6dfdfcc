import type { ComponentProps, PointerEvent, ReactNode } from "react";
import { closeOverlay } from "../components/Dialog";
import type { Task } from "../ipc/bindings";
import { Tick } from "../tasks/list/Tick";
import { isClosed } from "../tasks/lists";
import { opened } from "../tasks/state";
import { showTaskCard } from "./Cards";
import { beginMove, beginScheduling } from "./drag";
import type { TaskItem } from "./items";
import { chosen } from "./state";

/** The ids of the sentences that tell a screen reader about the keys. */
export const KEY_HINTS = { block: "week-block-keys", task: "week-task-keys" };

interface Props extends ComponentProps<"button"> {
  task: Task;
  /** Its block, if that is what is drawn. */
  block?: TaskItem;
}

/** A task's checkbox and its title, by which it is chosen, opened and dragged. */
export function TaskButton({ task, block, ...rest }: Props): ReactNode {
  const isOpen = !isClosed(task);
  function onPointerDown(press: PointerEvent): void {
    chosen.set(task.id);
    if (isOpen) (block ? beginMove : beginScheduling)(press, task);
  }
  return (
    <>
      <Tick task={task} tabIndex={-1} />
      <button
        type="button"
        className="task-title"
        data-item={task.id}
        aria-describedby={isOpen ? KEY_HINTS[block ? "block" : "task"] : undefined}
        onFocus={() => chosen.set(task.id)}
        onPointerDown={onPointerDown}
        onClick={({ currentTarget }) => showTaskCard(task, currentTarget, block)}
        onDoubleClick={() => {
          closeOverlay();
          opened.set(task.id);
        }}
        {...rest}
      />
    </>
  );
}
