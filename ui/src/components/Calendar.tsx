import { ChevronLeft, ChevronRight } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useState } from "react";
import { flushSync } from "react-dom";
import { DayMarkBadge, markLabel } from "../holidays/DayMarkBadge";
import { common } from "../i18n/common";
import { formatDate, startOfWeek } from "../i18n/dates";
import { today } from "../i18n/environment";
import { strings } from "../i18n/strings";
import { useCall } from "../ipc/queries";
import { addDays, daysFrom, startOfMonth } from "../lib/days";
import { IconButton } from "./Button";
import "./calendar.css";

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -7, ArrowDown: 7 };

const s = strings({
  noTable: (year: string) => [
    `No holiday schedule for ${year} yet.`,
    `还没有 ${year} 年的节假日安排。`,
  ],
});

interface Props {
  chosen: string | undefined;
  onChoose: (day: string) => void;
}

export function Calendar({ chosen, onChoose }: Props): ReactNode {
  const [at, setAt] = useState(chosen ?? today());
  const month = startOfMonth(at);
  const days = daysFrom(startOfWeek(month), 42);
  const marks = useCall("month_marks", { from: startOfWeek(month) }).data;
  const year = month.slice(0, 4);

  function onKeyDown({ key, currentTarget }: KeyboardEvent): void {
    const step = STEPS[key];
    const grid = currentTarget.parentElement;
    if (!step) return;
    flushSync(() => setAt(addDays(at, step)));
    grid?.querySelector<HTMLElement>("[tabindex='0']")?.focus();
  }

  return (
    <div className="calendar">
      <div className="inline">
        <strong className="grow">{formatDate(month, { year: "numeric", month: "long" })}</strong>
        <IconButton
          icon={ChevronLeft}
          data-repeatable
          label={common.previousMonth}
          onClick={() => setAt(startOfMonth(at, -1))}
        />
        <IconButton
          icon={ChevronRight}
          data-repeatable
          label={common.nextMonth}
          onClick={() => setAt(startOfMonth(at, 1))}
        />
      </div>
      <div className="calendar-days">
        {days.slice(0, 7).map((day) => (
          <span key={day} aria-hidden>
            {formatDate(day, { weekday: "narrow" })}
          </span>
        ))}
        {days.map((day) => {
          const mark = marks?.days.find((marked) => marked.day === day);
          return (
            <button
              key={day}
              type="button"
              className={startOfMonth(day) === month ? undefined : "muted"}
              tabIndex={day === at ? 0 : -1}
              title={mark && markLabel(mark)}
              aria-label={formatDate(day, { dateStyle: "full" })}
              aria-pressed={day === chosen}
              aria-current={day === today() ? "date" : undefined}
              onClick={() => onChoose(day)}
              onKeyDown={onKeyDown}
            >
              {Number(day.slice(8))}
              {mark && <DayMarkBadge mark={mark} />}
            </button>
          );
        })}
      </div>
      {marks?.unknown_years.includes(Number(year)) && (
        <p className="muted small">{s.noTable(year)}</p>
      )}
    </div>
  );
}
