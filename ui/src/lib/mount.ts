import type { ReactNode } from "react";
import { createRoot } from "react-dom/client";
import { guardComposition } from "./composition";
import { guardDoubleClicks } from "./doubleClicks";
import { releaseWhenAsked } from "./release";
import { isTextField } from "./textFields";

function isOnSelectedText({ clientX: x, clientY: y }: MouseEvent): boolean {
  const selected = getSelection();
  if (!selected?.toString()) return false;
  return [...selected.getRangeAt(0).getClientRects()].some(
    ({ left, right, top, bottom }) => left <= x && x <= right && top <= y && y <= bottom,
  );
}

/** The web view's own menu is for text. Elsewhere it offers only Back and Reload. */
function limitContextMenu(event: MouseEvent): void {
  if (!isTextField(event.target) && !isOnSelectedText(event)) event.preventDefault();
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
