import { Pin, Repeat } from "lucide-react";
import type { CSSProperties, ReactNode } from "react";
import { timeOf } from "../i18n/dates";
import { now } from "../i18n/environment";
import { isPast } from "../lib/days";
import { useSelected } from "../lib/store";
import { isClosed } from "../tasks/lists";
import { PriorityMark } from "../tasks/PriorityMark";
import { showCard } from "./Cards";
import { beginResize } from "./drag";
import { type Item, isOver, lastDayOf, missesDeadline, taskOf } from "./items";
import { Join } from "./Join";
import { taskMenuProps } from "./menu";
import { chosen, dragged } from "./state";
import { s } from "./strings";
import { TaskButton } from "./TaskButton";
import { nameOf, timeOn, timesOf } from "./words";

interface Props {
  item: Item;
  /** The day whose timeline has this piece of it. */
  day?: string;
}

function Words({ item, day }: Props): ReactNode {
  const start = day ? timeOn(day, item) : timeOf(item.start);
  const task = taskOf(item);
  const place = item.kind === "event" && item.event.location;
  return (
    // The tooltip is the name, and says all of this in full.
    <span className="slot-words" aria-hidden>
      <span className="slot-title">
        {task && !isClosed(task) && <PriorityMark priority={task.priority} />}
        {item.title}
      </span>
      {start && (
        <span className="slot-time clip">
          <span className="slot-start">{start}</span>
          <span className="slot-times">{s.parts([day ? timesOf(item) : start, place])}</span>
        </span>
      )}
    </span>
  );
}

function Face({ item, day }: Props): ReactNode {
  const name = nameOf(item);
  const task = taskOf(item);
  const words = <Words item={item} day={day} />;
  if (item.kind === "proposed")
    return (
      <div className="task-title" role="img" aria-label={name} title={name}>
        {words}
      </div>
    );
  if (task) {
    const block = item.kind === "block" ? item : undefined;
    return (
      <TaskButton task={task} block={block} title={name}>
        {words}
      </TaskButton>
    );
  }
  return (
    <>
      {item.kind !== "event" && <Repeat className="slot-repeat" />}
      <button
        type="button"
        className="task-title"
        data-item=""
        title={name}
        onFocus={() => chosen.set(null)}
        onClick={({ currentTarget }) => showCard(item, currentTarget)}
      >
        {words}
      </button>
    </>
  );
}

/** An item on the timeline, or in the row above it. */
export function Slot({ item, day, style }: Props & { style: CSSProperties }): ReactNode {
  const task = taskOf(item);
  const isChosen = useSelected(chosen, (id) => id === task?.id);
  const isDragged = useSelected(dragged, (at) => at !== null && at.task.id === task?.id);
  const isQuiet = useSelected(now, (time) => (task ? isClosed(task) : isOver(item, time)));
  const isLate = useSelected(now, (time) =>
    item.kind === "deadline" ? isPast(item.start, time) : missesDeadline(item, time),
  );
  const movable = task && item.kind === "block" && !isClosed(task) ? task : undefined;
  return (
    <li
      className="slot"
      style={style}
      data-colour={item.kind === "event" ? item.event.colour : undefined}
      data-kind={"task" in item && item.foreseen ? "foreseen" : item.kind}
      data-free={item.kind === "event" && !item.event.busy && day !== undefined}
      data-chosen={isChosen}
      data-dragged={isDragged && item.kind === "block"}
      data-quiet={isQuiet}
      data-late={isLate}
      {...(task && item.kind !== "proposed" && taskMenuProps(task))}
    >
      <Face item={item} day={day} />
      {item.kind === "event" && !isQuiet && <Join event={item.event} look="icon" />}
      {movable?.pinned && <Pin className="slot-pin" />}
      {movable && day === lastDayOf(item) && (
        <span className="slot-end" onPointerDown={(press) => beginResize(press, movable)} />
      )}
    </li>
  );
}
