/** A ref that scrolls its element into view. */
export function keepInView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}
