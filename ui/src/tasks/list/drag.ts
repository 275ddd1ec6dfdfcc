/** Dragging tasks with pointer events, which behave the same in every web view. */

import type { PointerEvent as ReactPointerEvent, RefCallback } from "react";
import { common } from "../../i18n/common";
import type { Task, TaskId } from "../../ipc/bindings";
import { selection } from "../state";

const THRESHOLD = 5;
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

function scrollNearEdge(x: number, y: number): void {
  for (const scroller of document.querySelectorAll(".task-scroller, .sidebar-lists")) {
    const { left, right, top, bottom } = scroller.getBoundingClientRect();
    if (x < left || x > right) continue;
    if (y < top + SCROLL_EDGE / 2) scroller.scrollTop -= SCROLL_STEP;
    if (y > bottom - SCROLL_EDGE) scroller.scrollTop += SCROLL_STEP;
  }
}

/** Follows a press on a row. It becomes a drag only once the pointer has moved. */
export function beginDrag(press: ReactPointerEvent, task: Task, group: string): void {
  if (press.button !== 0) return;
  const ids = selection.get().has(task.id) ? selection.get() : new Set([task.id]);
  const dragged = { ids, task, group };
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  const ghost = document.createElement("div");
  let { clientX: x, clientY: y } = press;
  let over: Element | undefined;
  let frame = 0;

  function aim(): void {
    ghost.style.translate = `${x + 12}px ${y + 8}px`;
    over?.removeAttribute("data-drop");
    const under = document.elementsFromPoint(x, y).find((element) => targets.has(element));
    over = under && targets.get(under)?.accepts(dragged) ? under : undefined;
    if (!over) return;
    const { top, height } = over.getBoundingClientRect();
    const side = y > top + height / 2 ? "after" : "before";
    over.setAttribute("data-drop", targets.get(over)?.between ? side : "on");
  }

  function tick(): void {
    scrollNearEdge(x, y);
    aim();
    frame = requestAnimationFrame(tick);
  }

  function end(): void {
    listening.abort();
    cancelAnimationFrame(frame);
    ghost.remove();
    over?.removeAttribute("data-drop");
  }

  function onMove(event: PointerEvent): void {
    ({ clientX: x, clientY: y } = event);
    if (ghost.isConnected || Math.hypot(x - press.clientX, y - press.clientY) < THRESHOLD) return;
    ghost.className = "drag-ghost clip";
    ghost.textContent = ids.size > 1 ? common.tasks(ids.size) : task.title;
    document.body.append(ghost);
    tick();
  }

  function onUp(): void {
    if (ghost.isConnected) {
      aim();
      if (over) targets.get(over)?.drop(dragged, over.getAttribute("data-drop") === "after");
      // The release is about to be reported as a click too.
      window.addEventListener("click", (click) => click.stopPropagation(), {
        capture: true,
        signal: AbortSignal.timeout(0),
      });
    }
    end();
  }

  /** Esc calls off a drag, and leaves the selection as it is. */
  function onKey(event: KeyboardEvent): void {
    if (event.key !== "Escape") return;
    if (ghost.isConnected) event.preventDefault();
    end();
  }

  window.addEventListener("pointermove", onMove, options);
  window.addEventListener("pointerup", onUp, options);
  window.addEventListener("pointercancel", end, options);
  window.addEventListener("keydown", onKey, options);
}
