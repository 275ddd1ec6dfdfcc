/** The shell offers to destroy a window that has stayed closed. A page agrees if nothing is lost. */

import { isWaiting, shell } from "../ipc/call";

const TEXT_FIELD = "textarea, input:not([type=checkbox], [type=radio], [type=file])";

/** `holds` says whether the page has unsaved work other than what is typed in its fields. */
export function releaseWhenAsked(holds: () => boolean): void {
  const typedIn = new WeakSet<EventTarget>();
  window.addEventListener("input", ({ target }) => target && typedIn.add(target), true);
  window.addEventListener("release", () => {
    const fields = [...document.querySelectorAll<HTMLInputElement>(TEXT_FIELD)];
    const typed = fields.some((field) => typedIn.has(field) && field.value && !field.dataset.saved);
    const marked = document.querySelector("[role=dialog], [data-busy=true]");
    if (!typed && !marked && !isWaiting() && !holds()) void shell.release();
  });
}
