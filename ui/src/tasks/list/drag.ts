/** Dragging tasks among the rows of a list, and onto the sidebar. */

import type { PointerEvent as ReactPointerEvent, RefCallback } from "react";
import { common } from "../../i18n/common";
import type { Task, TaskId } from "../../ipc/bindings";
import { followDrag, type Point } from "../../lib/followDrag";
import { selection } from "../state";

const SCROLL_EDGE = 36;
const SCROLL_STEP = 12;

export interface Dragged {
  ids: ReadonlySet<TaskId>;
  /** The task that was picked up, and its group. */
  task: Task;
  group: string;
}

export interface DropTarget {
  /** Tasks land before or after it, rather than on it. */
  between?: boolean;
  /** It is marked under the pointer only if the drop would do what the mark shows. */
  accepts: (dragged: Dragged) => boolean;
  drop: (dragged: Dragged, after: boolean) => unknown;
}

const targets = new WeakMap<Element, DropTarget>();

/** A ref that lets tasks be dropped on its element. */
export function dropTarget(target: DropTarget | null): RefCallback<HTMLElement> {
  return (element) => {
    if (element && target) targets.set(element, target);
    return () => void (element && targets.delete(element));
  };
}

export function scrollNearEdge({ x, y }: Point): void {
  for (const scroller of document.querySelectorAll(".task-scroller, .sidebar-lists")) {
    const { left, right, top, bottom } = scroller.getBoundingClientRect();
    if (x < left || x > right) continue;
    if (y < top + SCROLL_EDGE / 2) scroller.scrollTop -= SCROLL_STEP;
    if (y > bottom - SCROLL_EDGE) scroller.scrollTop += SCROLL_STEP;
  }
}

/** Follows a press on a row, which carries the selection if it is part of it. */
export function beginDrag(press: ReactPointerEvent, task: Task, group: string): void {
  const ids = selection.get().has(task.id) ? selection.get() : new Set([task.id]);
  const dragged = { ids, task, group };
  let over: Element | undefined;

  function unmark(): void {
    over?.removeAttribute("data-drop");
  }

  function mark({ x, y }: Point): void {
    unmark();
    const under = document.elementsFromPoint(x, y).find((element) => targets.has(element));
    over = under && targets.get(under)?.accepts(dragged) ? under : undefined;
    if (!over) return;
    const { top, height } = over.getBoundingClientRect();
    const side = y > top + height / 2 ? "after" : "before";
    over.setAttribute("data-drop", targets.get(over)?.between ? side : "on");
  }

  followDrag(press, {
    label: ids.size > 1 ? common.tasks(ids.size) : task.title,
    scroll: scrollNearEdge,
    aim: mark,
    drop(): void {
      if (over) targets.get(over)?.drop(dragged, over.getAttribute("data-drop") === "after");
    },
    end: unmark,
  });
}
