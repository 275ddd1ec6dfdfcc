import { type CSSProperties, type ReactNode, useLayoutEffect, useRef } from "react";
import { DayMarkBadge } from "../holidays/DayMarkBadge";
import { formatDate } from "../i18n/dates";
import { now, today } from "../i18n/environment";
import { say } from "../i18n/strings";
import type { DayMark } from "../ipc/bindings";
import { addMinutes, dayOf, toDate } from "../lib/days";
import { useStore } from "../lib/store";
import { opened } from "../tasks/state";
import { addAt } from "./AddHere";
import { AllDayRow } from "./AllDayRow";
import { slotOf, spotAt } from "./drag";
import type { Item } from "./items";
import { type Piece, piecesOn } from "./layout";
import { clamped, DAY_MINUTES, minutesBetween, STEP, type Stretch } from "./minutes";
import { Slot } from "./Slot";
import { chosen, dragged, goTo } from "./state";
import { s } from "./strings";
import { clockLabel, hourLabel, longDay } from "./words";
import "./grid.css";
import "./slot.css";

// A minute is one pixel high, so minutes are used as lengths throughout.

const HOURS = Array.from({ length: 23 }, (_, index) => 60 * (index + 1));
/** How much is shown on either side of what the timeline opens on. */
const MARGIN = 30;
/** How much of what is to come it opens on. */
const AHEAD = 90;
/** In a week's narrow columns, this much of a slot holds its title, and the rest may be covered. */
const HEAD = 30;
/** An hour's label gives way to a marked time that is so near. */
const LABEL_HEIGHT = 12;

interface Props {
  days: string[];
  items: Item[];
  hours: Stretch[];
  marks: DayMark[];
  /** What to scroll to whenever it changes, instead of the present. */
  wanted: Stretch | undefined;
}

function isWorkday(day: string, mark: DayMark | undefined): boolean {
  return mark ? mark.kind === "work" : toDate(day).getUTCDay() % 6 !== 0;
}

function DayHead({ day, mark, alone }: { day: string; mark?: DayMark; alone: boolean }): ReactNode {
  return (
    <button
      type="button"
      className="week-day-head"
      title={longDay(day)}
      aria-current={day === today() ? "date" : undefined}
      onClick={() => goTo(day, alone ? "week" : "day")}
    >
      <span className="week-weekday">{formatDate(day, { weekday: alone ? "long" : "short" })}</span>
      <span className="week-date">{Number(day.slice(8))}</span>
      {mark && <DayMarkBadge mark={mark} />}
      {mark && alone && (
        <span className="muted small clip" aria-hidden>
          {say(mark.name)}
        </span>
      )}
    </button>
  );
}

function styleOf({ from, to, left, width, lane }: Piece): CSSProperties {
  const lines = Math.max(Math.floor((to - from - 4) / 13), 1);
  return {
    top: from + 1,
    height: to - from - 1,
    left: `${100 * left}%`,
    width: `calc(${100 * width}% - 1px)`,
    "--lane": lane,
    "--lines": lines,
  } as CSSProperties;
}

interface ColumnProps {
  day: string;
  items: Item[];
  working: Stretch[];
  alone: boolean;
}

function DayColumn({ day, items, working, alone }: ColumnProps): ReactNode {
  return (
    <div className="week-day" data-day={day} data-today={day === today()}>
      {working.map(({ from, to }) => (
        <div key={from} className="week-working" style={{ top: from, height: to - from }} />
      ))}
      <ul
        aria-label={longDay(day)}
        onPointerDown={({ target, currentTarget }) => {
          if (target !== currentTarget) return;
          opened.set(null);
          chosen.set(null);
        }}
        onDoubleClick={({ target, currentTarget, clientX: x, clientY: y }) => {
          const spot = target === currentTarget && spotAt({ x, y });
          if (spot) addAt(slotOf(spot));
        }}
      >
        {piecesOn(day, items, alone ? DAY_MINUTES : HEAD).map((piece) => (
          <Slot key={piece.item.key} item={piece.item} day={day} style={styleOf(piece)} />
        ))}
      </ul>
      {day === today() && <NowLine day={day} />}
    </div>
  );
}

function NowLine({ day }: { day: string }): ReactNode {
  return <div className="week-now" style={{ top: minutesBetween(day, useStore(now)) }} />;
}

/** Among the hours is the present time, or the two ends of a block while it is dragged. */
function HourLabels({ hasToday }: { hasToday: boolean }): ReactNode {
  const time = useStore(now);
  const held = useStore(dragged);
  // The end of a very short block would be written over its start.
  const ends = held?.start && [
    held.start,
    addMinutes(held.start, held.minutes < STEP ? 0 : held.minutes),
  ];
  const marked = (ends || (hasToday ? [time] : [])).map((at) => minutesBetween(dayOf(at), at));
  const clear = HOURS.filter((hour) => marked.every((at) => Math.abs(hour - at) > LABEL_HEIGHT));
  return (
    <div className="week-gutter" aria-hidden>
      {clear.map((minutes) => (
        <span key={minutes} style={{ top: minutes }}>
          {hourLabel(addMinutes(today(), minutes))}
        </span>
      ))}
      {[...new Set(marked)].map((minutes) => (
        <span key={minutes} className="week-marked" style={{ top: minutes }}>
          {clockLabel(addMinutes(today(), minutes))}
        </span>
      ))}
    </div>
  );
}

/** Tells the styles how much of the hours the days' names and the all-day row lie over. */
function measureTop(top: HTMLElement | null): (() => void) | undefined {
  if (!top) return undefined;
  const observer = new ResizeObserver(() =>
    top.parentElement?.style.setProperty("--top", `${top.offsetHeight}px`),
  );
  observer.observe(top);
  return () => observer.disconnect();
}

/** Shows a stretch, or at least its start, from as near to the beginning of work as can be. */
function reveal(grid: HTMLElement | null, { from, to }: Stretch, workBegins: number): void {
  if (!grid) return;
  const room = grid.clientHeight - (grid.scrollHeight - DAY_MINUTES);
  grid.scrollTop = clamped(workBegins - MARGIN, to + MARGIN - room, from - MARGIN);
}

/** The days side by side, each a column of 24 hours. */
export function Grid({ days, items, hours, marks, wanted }: Props): ReactNode {
  const scroller = useRef<HTMLElement>(null);
  const markOn = (day: string): DayMark | undefined => marks.find((mark) => mark.day === day);
  const alone = days.length === 1;
  const workBegins = hours[0]?.from ?? 0;
  const hasToday = days.includes(today());

  // biome-ignore lint/correctness/useExhaustiveDependencies: turning the page keeps the hours in view
  useLayoutEffect(() => {
    const present = hasToday ? minutesBetween(today(), now.get()) : 0;
    // Before work, the day ahead is of more use than the present.
    const from = Math.max(present, workBegins);
    reveal(scroller.current, { from, to: present + AHEAD }, workBegins);
  }, []);
  const { from, to } = wanted ?? {};
  useLayoutEffect(() => {
    if (from !== undefined && to !== undefined) reveal(scroller.current, { from, to }, workBegins);
  }, [from, to, workBegins]);

  return (
    <section
      ref={scroller}
      className="week-grid"
      aria-label={s.timeline}
      style={{ "--days": days.length } as CSSProperties}
      data-alone={alone}
    >
      <div ref={measureTop} className="week-top">
        <div className="week-row">
          <div className="week-gutter" />
          {days.map((day) => (
            <DayHead key={day} day={day} mark={markOn(day)} alone={alone} />
          ))}
        </div>
        <AllDayRow days={days} items={items} />
      </div>
      <div className="week-row week-hours">
        <HourLabels hasToday={hasToday} />
        {days.map((day) => (
          <DayColumn
            key={day}
            day={day}
            items={items}
            alone={alone}
            // Any day can be planned, so a day by itself always shows the hours that would be used.
            working={alone || isWorkday(day, markOn(day)) ? hours : []}
          />
        ))}
      </div>
    </section>
  );
}
