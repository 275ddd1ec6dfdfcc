/** Dragging with pointer events, which behave the same in every web view. */

import type { PointerEvent as ReactPointerEvent } from "react";

const THRESHOLD = 5;

export interface Point {
  x: number;
  y: number;
}

interface Drag {
  /** The words that follow the pointer. */
  label: string;
  /** Whether what is dragged is shown where it would land, and so needs no label. */
  isInPlace?: () => boolean;
  /** Runs on every frame, to scroll what the pointer is at the edge of. */
  scroll: (pointer: Point) => void;
  /** Runs on every frame, and just before a drop. */
  aim: (pointer: Point) => void;
  drop: () => void;
  /** Runs after a drop, and when the drag is called off. */
  end: () => void;
}

/** Follows a press. It becomes a drag only once the pointer has moved. */
export function followDrag(press: ReactPointerEvent, drag: Drag): void {
  if (press.button !== 0) return;
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  const ghost = document.createElement("div");
  let pointer = { x: press.clientX, y: press.clientY };
  let frame = 0;

  function tick(): void {
    ghost.style.translate = `${pointer.x + 12}px ${pointer.y + 8}px`;
    drag.scroll(pointer);
    drag.aim(pointer);
    ghost.hidden = drag.isInPlace?.() ?? false;
    frame = requestAnimationFrame(tick);
  }

  function end(): void {
    listening.abort();
    if (!ghost.isConnected) return;
    cancelAnimationFrame(frame);
    ghost.remove();
    drag.end();
  }

  function onMove({ clientX: x, clientY: y }: PointerEvent): void {
    pointer = { x, y };
    if (ghost.isConnected || Math.hypot(x - press.clientX, y - press.clientY) < THRESHOLD) return;
    ghost.className = "drag-ghost clip";
    ghost.textContent = drag.label;
    document.body.append(ghost);
    tick();
  }

  function onUp(): void {
    if (ghost.isConnected) {
      drag.aim(pointer);
      drag.drop();
      ignoreClick();
    }
    end();
  }

  /** Esc calls off a drag, and leaves the selection as it is. */
  function onKey(event: KeyboardEvent): void {
    if (event.key !== "Escape") return;
    if (ghost.isConnected) {
      event.preventDefault();
      window.addEventListener("pointerup", ignoreClick, { capture: true, once: true });
    }
    end();
  }

  window.addEventListener("pointermove", onMove, options);
  window.addEventListener("pointerup", onUp, options);
  window.addEventListener("pointercancel", end, options);
  window.addEventListener("keydown", onKey, options);
}

/** The release that ends a drag is about to be reported as a click too. */
function ignoreClick(): void {
  window.addEventListener("click", (click) => click.stopPropagation(), {
    capture: true,
    signal: AbortSignal.timeout(0),
  });
}
