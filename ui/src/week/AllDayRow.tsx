import { ChevronUp } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { IconButton } from "../components/Button";
import type { Item } from "./items";
import { barsOver, foldedBars } from "./layout";
import { Slot } from "./Slot";
import { s } from "./strings";

const LANES_SHOWN = 3;

/** Whole days and deadlines. When they are many, the last lane counts those that are left out. */
export function AllDayRow({ days, items }: { days: string[]; items: Item[] }): ReactNode {
  const [unfolded, setUnfolded] = useState(false);
  const row = useRef<HTMLDivElement>(null);
  const bars = barsOver(days, items);
  const isCrowded = bars.some(({ lane }) => lane >= LANES_SHOWN);
  const drawn = unfolded ? bars : foldedBars(bars, LANES_SHOWN);
  const left = bars.filter((bar) => !drawn.includes(bar));
  /** The button that was pressed goes away, so focus passes to the one that undoes it. */
  function toggle(): void {
    flushSync(() => setUnfolded(!unfolded));
    row.current?.querySelector<HTMLElement>(".week-gutter button, .week-more")?.focus();
  }
  return (
    <div ref={row} className="week-row week-all-day">
      <div className="week-gutter">
        {isCrowded && unfolded ? (
          <IconButton icon={ChevronUp} label={s.fewer} onClick={toggle} />
        ) : (
          <span aria-hidden>{s.allDay}</span>
        )}
      </div>
      <ul aria-label={s.allDayRow}>
        {drawn.map(({ item, from, to, lane }) => (
          <Slot
            key={item.key}
            item={item}
            style={{ gridRow: lane + 1, gridColumn: `${from + 1} / ${to + 1}` }}
          />
        ))}
        {days.map((day, index) => {
          const count = left.filter(({ from, to }) => from <= index && index < to).length;
          return (
            count > 0 && (
              <li key={day} style={{ gridRow: LANES_SHOWN, gridColumn: index + 1 }}>
                <button type="button" className="week-more clip" onClick={toggle}>
                  {s.more(count)}
                </button>
              </li>
            )
          );
        })}
      </ul>
    </div>
  );
}
