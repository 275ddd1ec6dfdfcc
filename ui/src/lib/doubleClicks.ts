const CONTROL = "button, [role=option], [role=menuitem]";
/** What is pressed again and again on purpose. */
const REPEATABLE = "[data-repeatable], [aria-expanded]";

/**
 * Makes a double click on a control one click, throughout the page. The second would otherwise do
 * the same again, or land on whatever has taken the control's place.
 */
export function guardDoubleClicks(page: Window): void {
  let pressed: Element | null = null;
  function onClick(event: MouseEvent): void {
    const control = event.target instanceof Element ? event.target.closest(CONTROL) : null;
    if (event.detail === 1) pressed = control;
    if (event.detail < 2 || !pressed || (control === pressed && pressed.matches(REPEATABLE)))
      return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  page.addEventListener("click", onClick, true);
}
