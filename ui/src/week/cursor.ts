/** Moving focus among the things on the screen. */

import type { TaskId } from "../ipc/bindings";

/** Going sideways prefers the next day, however far up or down its nearest item is. */
const SIDEWAYS_WEIGHT = 40;

function itemsIn(part: ParentNode): HTMLElement[] {
  return [...part.querySelectorAll<HTMLElement>("[data-item]")];
}

function focused(): HTMLElement | undefined {
  return itemsIn(document).find((item) => item === document.activeElement);
}

function focus(item: HTMLElement | null | undefined): void {
  item?.focus({ preventScroll: true });
  item?.parentElement?.scrollIntoView({ block: "nearest" });
}

/** The item that last had focus, and then those on either side of it. */
let lastPlace: (HTMLElement | undefined)[] = [];

export function rememberPlace({ target }: { target: HTMLElement }): void {
  if (target.dataset.item === undefined) return;
  const items = itemsIn(document);
  const index = items.indexOf(target);
  lastPlace = [target, items[index + 1], items[index - 1]];
}

/** With no item in focus, as after one is deleted, the keys go on from where they were. */
function resume(): void {
  focus(
    lastPlace.find((item) => item?.isConnected) ??
      document.querySelector<HTMLElement>("[data-today=true] [data-item]") ??
      itemsIn(document)[0],
  );
}

export function focusNext(step: 1 | -1): void {
  const items = itemsIn(document);
  const current = focused();
  if (current) focus(items[items.indexOf(current) + step]);
  else resume();
}

export function focusBeside(step: 1 | -1): void {
  const current = focused();
  const part = current?.closest(".week-grid, .week-side");
  if (!current || !part) {
    resume();
    return;
  }
  const here = current.getBoundingClientRect();
  const beside = itemsIn(part).flatMap((item) => {
    const { left, right, top } = item.getBoundingClientRect();
    const gap = step === 1 ? left - here.right : here.left - right;
    return gap < 0 ? [] : [{ item, distance: SIDEWAYS_WEIGHT * gap + Math.abs(top - here.top) }];
  });
  focus(beside.sort((a, b) => a.distance - b.distance)[0]?.item);
}

/** A task's block, or else its place among the unscheduled, or its deadline. */
export function elementOf(id: TaskId): HTMLElement | undefined {
  const its = itemsIn(document).filter((item) => item.dataset.item === id);
  return its.find((item) => item.closest("[data-day]")) ?? its.at(-1);
}

/** Keeps focus on a task that has been drawn somewhere else, unless the user has moved on. */
export function followTask(id: TaskId): void {
  requestAnimationFrame(() => {
    const { activeElement, body } = document;
    if (activeElement !== body && focused()?.dataset.item !== id) return;
    focus(elementOf(id));
  });
}
