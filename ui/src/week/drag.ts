/** Dragging a task onto the timeline, along it and off it, and dragging a block's end. */

import type { PointerEvent } from "react";
import { closeOverlay } from "../components/Dialog";
import type { Task } from "../ipc/bindings";
import { addMinutes, dayOf } from "../lib/days";
import { followDrag, type Point } from "../lib/followDrag";
import { currentPlacement, place } from "./changes";
import type { Placement } from "./items";
import { clamped, DAY_MINUTES, minutesBetween, STEP, snapped } from "./minutes";
import { dragged } from "./state";

const SCROLL_EDGE = 24;
const SCROLL_STEP = 8;

/** A place on the timeline. */
interface Spot {
  day: string;
  minutes: number;
}

function boxOf(selector: string): DOMRect {
  return document.querySelector(selector)?.getBoundingClientRect() ?? new DOMRect();
}

function isInside({ x, y }: Point, { left, right, top, bottom }: DOMRect): boolean {
  return left <= x && x < right && top <= y && y < bottom;
}

/** The hours that can be seen, below the days' names and the all-day row. */
export function visibleHours(): { top: number; bottom: number } {
  return { top: boxOf(".week-top").bottom, bottom: boxOf(".week-grid").bottom };
}

/** The spot at a point, or at the nearest hour that can be seen. */
export function spotAt({ x, y }: Point): Spot | undefined {
  const { top, bottom } = visibleHours();
  for (const column of document.querySelectorAll<HTMLElement>("[data-day]")) {
    const box = column.getBoundingClientRect();
    if (x < box.left || x >= box.right) continue;
    const share = (clamped(y, top, bottom) - box.top) / box.height;
    return { day: column.dataset.day ?? "", minutes: share * DAY_MINUTES };
  }
}

export function slotOf({ day, minutes }: Spot): string {
  return addMinutes(day, clamped(snapped(minutes, Math.floor), 0, DAY_MINUTES - STEP));
}

function isInPlace(): boolean {
  return Boolean(dragged.get()?.start);
}

function scrollNearEdge({ y }: Point): void {
  if (!isInPlace()) return;
  const { top, bottom } = visibleHours();
  const step = y < top + SCROLL_EDGE ? -1 : Number(y > bottom - SCROLL_EDGE);
  document.querySelector(".week-grid")?.scrollBy(0, step * SCROLL_STEP);
}

/** `aim` gives the place for the pointer, or null where a drop would do nothing. */
function follow(press: PointerEvent, task: Task, aim: (pointer: Point) => Placement | null): void {
  // An open card would cover the drag, and go on showing the old time.
  closeOverlay();
  followDrag(press, {
    label: task.title,
    isInPlace,
    scroll: scrollNearEdge,
    aim(pointer): void {
      const [last, next] = [dragged.get(), aim(pointer)];
      if (last?.start !== next?.start || last?.minutes !== next?.minutes) dragged.set(next);
    },
    drop(): void {
      const placement = dragged.get();
      if (placement) place(placement);
    },
    end: () => dragged.set(null),
  });
}

function isOverTray(pointer: Point): boolean {
  return isInside(pointer, boxOf(".week-tray"));
}

/** For a task in the tray or a deadline, whose block begins where it is dropped. */
export function beginScheduling(press: PointerEvent, task: Task): void {
  const placement = currentPlacement(task);
  follow(press, task, (pointer) => {
    const isOverHours = isInside(pointer, boxOf(".week-grid")) && pointer.y >= visibleHours().top;
    const spot = isOverHours && spotAt(pointer);
    return spot ? { ...placement, start: slotOf(spot) } : null;
  });
}

export function beginMove(press: PointerEvent, task: Task): void {
  const placement = currentPlacement(task);
  const held = spotAt({ x: press.clientX, y: press.clientY });
  if (!held || !placement.start) return;
  const grip = held.minutes - minutesBetween(held.day, placement.start);
  // Only a block that is held by its part after midnight may begin on the day before.
  const earliest = dayOf(placement.start) < held.day ? -DAY_MINUTES : 0;
  follow(press, task, (pointer) => {
    if (isOverTray(pointer)) return { ...placement, start: null };
    const spot = spotAt(pointer);
    if (!spot) return null;
    const from = clamped(snapped(spot.minutes - grip), earliest, DAY_MINUTES - STEP);
    return { ...placement, start: addMinutes(spot.day, from) };
  });
}

export function beginResize(press: PointerEvent, task: Task): void {
  const placement = currentPlacement(task);
  const { start } = placement;
  if (!start) return;
  follow(press, task, ({ y }) => {
    const spot = spotAt({ x: press.clientX, y });
    if (!spot) return null;
    const minutes = snapped(spot.minutes) - minutesBetween(spot.day, start);
    return { ...placement, minutes: clamped(minutes, STEP, DAY_MINUTES) };
  });
}
