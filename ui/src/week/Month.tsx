import { Calendar } from "../components/Calendar";
import { closeOverlay, showOverlay } from "../components/Dialog";
import { Popover } from "../components/Popover";
import { currentDay, goTo } from "./state";
import { s } from "./strings";

/** Opens a month to jump by, under the button that names the days. */
export function showMonth(): void {
  const anchor = document.querySelector(".week-days-button")?.getBoundingClientRect();
  if (!anchor) return;
  showOverlay(
    <Popover label={s.goToDate} anchor={anchor}>
      <Calendar
        chosen={currentDay()}
        onChoose={(day) => {
          closeOverlay();
          goTo(day);
        }}
      />
    </Popover>,
  );
  // The arrow keys then move through the days at once.
  requestAnimationFrame(() =>
    document.querySelector<HTMLElement>(".calendar [aria-pressed=true]")?.focus(),
  );
}
