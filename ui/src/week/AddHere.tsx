import { type ReactNode, useMemo, useRef } from "react";
import { closeOverlay, showOverlay } from "../components/Dialog";
import { Popover } from "../components/Popover";
import { announce } from "../history/actions";
import { fullLabel } from "../i18n/dates";
import type { When } from "../ipc/bindings";
import { dayOf } from "../lib/days";
import { QuickAdd } from "../quick-add/QuickAdd";
import { firstFreeTime } from "./changes";
import { USUAL_MINUTES } from "./items";
import { clamped, DAY_MINUTES, minutesBetween } from "./minutes";
import { s } from "./strings";

function AddHere({ at, anchor }: { at: When; anchor: DOMRect }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const defaults = useMemo(() => ({ work_at: at }), [at]);
  const label = s.addAt(fullLabel(at));
  return (
    <Popover label={label} anchor={anchor}>
      <div className="week-add">
        <p className="small muted">{label}</p>
        <QuickAdd
          input={input}
          defaults={defaults}
          onAdded={({ receipt }) => {
            closeOverlay();
            announce(receipt);
          }}
          onLeave={closeOverlay}
        />
      </div>
    </Popover>
  );
}

/** Asks for a task to work on at a time, under that time's place on the timeline. */
export function addAt(at: When): void {
  const day = dayOf(at);
  const column = document.querySelector(`[data-day="${day}"]`)?.getBoundingClientRect();
  const grid = document.querySelector(".week-grid")?.getBoundingClientRect();
  if (!column || !grid) return;
  const y = column.top + (column.height * minutesBetween(day, at)) / DAY_MINUTES;
  const anchor = new DOMRect(column.left, clamped(y, grid.top, grid.bottom), column.width, 0);
  showOverlay(<AddHere key={at} at={at} anchor={anchor} />);
}

export function addAtFirstFreeTime(): void {
  addAt(firstFreeTime(USUAL_MINUTES));
}
