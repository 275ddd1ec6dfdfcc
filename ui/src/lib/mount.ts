import type { ReactNode } from "react";
import { createRoot } from "react-dom/client";
import { guardComposition } from "./composition";
import { guardDoubleClicks } from "./doubleClicks";
import { releaseWhenAsked } from "./release";

/** The web view's own menu is for text. Elsewhere it offers only Back and Reload. */
function limitContextMenu(event: MouseEvent): void {
  const inField = event.target instanceof Element && event.target.matches("input, textarea");
  if (!inField && !getSelection()?.toString()) event.preventDefault();
}

/** Starts one of the app's pages. It is kept in a closed window while it `holds` unsaved work. */
export function mount(page: ReactNode, holds = (): boolean => false): void {
  releaseWhenAsked(holds);
  guardComposition(window);
  guardDoubleClicks(window);
  window.addEventListener("contextmenu", limitContextMenu);
  const root = document.getElementById("root");
  if (root) createRoot(root).render(page);
}
