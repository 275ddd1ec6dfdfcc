/** Putting projects in order, by dragging and by steps. */

import type { PointerEvent as ReactPointerEvent } from "react";
import { queueChange } from "../history/queue";
import { call } from "../ipc/call";
import { followDrag, type Point } from "../lib/followDrag";
import { written } from "./changes";
import { scrollNearEdge } from "./list/drag";

function moveProject(name: string, before: string | null): Promise<unknown> {
  return written(call("edit_project", { name, edit: { action: "move", before } }));
}

/** Each step starts from where the last one ended, however fast the key is pressed. */
export function stepProject(name: string, step: -1 | 1): void {
  queueChange(async () => {
    const { projects } = await call("overview", {});
    const names = projects.filter(({ archived }) => !archived).map((project) => project.name);
    const to = names.indexOf(name) + step;
    if (to < 0 || to >= names.length) return;
    await moveProject(name, names.filter((other) => other !== name)[to] ?? null);
  });
}

/** Follows a press on a project's link. Outside the sidebar, a drop does nothing. */
export function dragProject(press: ReactPointerEvent, name: string): void {
  const sidebar = press.currentTarget.closest("nav");
  let marked: Element | null | undefined;
  let before: string | null = null;

  function unmark(): void {
    marked?.removeAttribute("data-drop");
    marked = null;
  }

  function mark({ x, y }: Point): void {
    unmark();
    if (!sidebar || x > sidebar.getBoundingClientRect().right) return;
    const links = [...sidebar.querySelectorAll<HTMLElement>("[data-movable]")];
    const next = links.find((link) => {
      const { top, height } = link.getBoundingClientRect();
      return y < top + height / 2;
    });
    before = next?.dataset.movable ?? null;
    marked = (next ?? links.at(-1))?.closest(".sidebar-link");
    marked?.setAttribute("data-drop", next ? "before" : "after");
  }

  followDrag(press, {
    label: name,
    scroll: scrollNearEdge,
    aim: mark,
    drop: () => marked && moveProject(name, before),
    end: unmark,
  });
}
