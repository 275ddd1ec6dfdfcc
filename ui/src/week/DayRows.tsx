/** A day's events and future repeats, as rows of Today and Upcoming. */

import { Repeat } from "lucide-react";
import type { ReactNode } from "react";
import { rangeLabel } from "../i18n/dates";
import { now, today } from "../i18n/environment";
import { useSelected } from "../lib/store";
import { ProjectLabel } from "../tasks/list/ProjectLabel";
import { showCard } from "./Cards";
import { type EventItem, isAllDay, isOver, type TaskItem } from "./items";
import { Join } from "./Join";
import type { RowItem } from "./rows";
import { showDay } from "./state";
import { s } from "./strings";
import { nameOf, timeOn } from "./words";
import "./rows.css";

const ROW_HEIGHT = 28;
const MOST_ROWS = 12;

export function heightOfRows(items: RowItem[]): number {
  return ROW_HEIGHT * Math.min(items.length, MOST_ROWS + 1);
}

function Title({ item, children }: { item: RowItem; children: ReactNode }): ReactNode {
  return (
    <button
      type="button"
      className="day-row-title"
      title={nameOf(item)}
      aria-haspopup="dialog"
      onClick={({ currentTarget }) => showCard(item, currentTarget)}
    >
      {children}
    </button>
  );
}

function EventRow({ day, item }: { day: string; item: EventItem }): ReactNode {
  const isPast = useSelected(now, (time) => isOver(item, time));
  const hasBegun = useSelected(now, (time) => !isAllDay(item) && item.start <= time);
  const isOn = hasBegun && !isPast;
  return (
    <li className="day-row" data-colour={item.event.colour} data-quiet={isPast}>
      <span className="event-dot" />
      <Title item={item}>
        <span className="day-row-time" data-on={isOn}>
          {timeOn(day, item)}
        </span>
        <span className="clip">{item.title}</span>
        <span className="day-row-place muted small clip">{item.event.location}</span>
      </Title>
      {isOn && <span className="day-row-now">{s.now}</span>}
      {!isPast && <Join event={item.event} look={day === today() ? undefined : "quiet"} />}
    </li>
  );
}

function ForeseenRow({ item }: { item: TaskItem }): ReactNode {
  return (
    <li className="day-row" data-quiet>
      <Repeat />
      <Title item={item}>
        <span className="clip">{item.title}</span>
      </Title>
      <span className="small">
        {rangeLabel(item.start, item.kind === "block" ? item.task.minutes : null)}
      </span>
      <ProjectLabel name={item.task.project} />
    </li>
  );
}

export function DayRows({ day, items }: { day: string; items: RowItem[] }): ReactNode {
  // On a crowded day, what is over makes way for what is still to come.
  const over = useSelected(now, (time) => items.filter((item) => isOver(item, time)).length);
  const spare = Math.min(over, Math.max(items.length - MOST_ROWS, 0));
  const dropped = items.filter((item) => isOver(item, now.get())).slice(0, spare);
  const rows = items.filter((item) => !dropped.includes(item)).slice(0, MOST_ROWS);
  return (
    <ul className="day-rows">
      {rows.map((item) =>
        item.kind === "event" ? (
          <EventRow key={item.key} day={day} item={item} />
        ) : (
          <ForeseenRow key={item.key} item={item} />
        ),
      )}
      {rows.length < items.length && (
        <li className="day-row">
          <button type="button" className="link small day-row-more" onClick={() => showDay(day)}>
            {s.more(items.length - rows.length)}
          </button>
        </li>
      )}
    </ul>
  );
}
