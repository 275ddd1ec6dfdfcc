/** The popovers that say all about an event or a task. */

import { CalendarCheck, Clock, Flag, type LucideIcon, MapPin, Pin, Repeat } from "lucide-react";
import type { KeyboardEvent, ReactNode } from "react";
import { Button, Keys } from "../components/Button";
import { closeOverlay, showOverlay } from "../components/Dialog";
import { Popover } from "../components/Popover";
import { common } from "../i18n/common";
import { whenLabel } from "../i18n/dates";
import type { Task } from "../ipc/bindings";
import { chordOf } from "../lib/keys";
import { hasDeadline } from "../tasks/deadlines";
import { isClosed } from "../tasks/lists";
import { ProjectMark } from "../tasks/ProjectMark";
import { openTask } from "../tasks/reveal";
import { blockCommands, type Command, taskCommands } from "./actions";
import { visibleHours } from "./drag";
import type { EventItem, TaskItem } from "./items";
import { Join } from "./Join";
import { s } from "./strings";
import { whenOf } from "./words";
import "./cards.css";

function Fact({ icon: Icon, children }: { icon: LucideIcon; children: ReactNode }): ReactNode {
  return (
    children && (
      <p className="card-fact">
        <Icon />
        <span className="grow">{children}</span>
      </p>
    )
  );
}

function EventCard({ item }: { item: EventItem }): ReactNode {
  const { title, colour, calendar_name, busy, location, notes, link } = item.event;
  return (
    <div className="week-card" data-colour={colour}>
      <h2>{title}</h2>
      <Fact icon={Clock}>{whenOf(item)}</Fact>
      <p className="card-fact">
        <span className="event-dot" />
        <span className="grow">{s.parts([calendar_name, !busy && s.leavesFree])}</span>
      </p>
      <Fact icon={MapPin}>{location}</Fact>
      {link && (
        <div className="inline card-link">
          <Join event={item.event} look="primary" />
          <span className="muted small clip">{link.replace(/^https?:\/\//, "")}</span>
        </div>
      )}
      {notes && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: long notes are scrolled with the keys
        <p className="card-notes prose" tabIndex={0}>
          {notes}
        </p>
      )}
    </div>
  );
}

function ForeseenCard({ item }: { item: TaskItem }): ReactNode {
  function open(): void {
    closeOverlay();
    void openTask(item.task.id);
  }
  return (
    <div className="week-card">
      <h2>{item.title}</h2>
      <Fact icon={Clock}>{whenOf(item)}</Fact>
      <Fact icon={Repeat}>{s.foreseenHint}</Fact>
      <div className="inline card-link">
        <Button onClick={open}>{s.openCurrent}</Button>
      </div>
    </div>
  );
}

/** Runs once the popover has let go of focus, so that the command can move it. */
function runAfterClosing({ run }: Command): void {
  closeOverlay();
  setTimeout(run);
}

const ARROWS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

/** A click opens the card, so the keys that act on a chosen task have to work in it too. */
function onCardKey(event: KeyboardEvent<HTMLElement>, task: Task): void {
  const chord = chordOf(event.nativeEvent);
  // Enter and Space press the button that has focus.
  if (chord === "Enter" || chord === "Space") return;
  const step = ARROWS[chord];
  const command = [...taskCommands(task), ...blockCommands(task)].find(
    ({ chords, disabled }) => !disabled && chords?.includes(chord),
  );
  if (step || command) event.preventDefault();
  if (command) runAfterClosing(command);
  if (!step) return;
  const buttons = [...event.currentTarget.querySelectorAll("button")];
  buttons.at((buttons.findIndex((it) => it.matches(":focus")) + step) % buttons.length)?.focus();
}

function TaskCard({ task, block }: { task: Task; block?: TaskItem }): ReactNode {
  const commands = taskCommands(task).filter(({ disabled }) => !disabled);
  const sayDue = hasDeadline(task) ? common.deadlineOn : common.dueOn;
  const isPlaced = block && task.work_at && !isClosed(task);
  return (
    <>
      <div className="week-card">
        <h2>{task.title}</h2>
        <Fact icon={Clock}>{block && whenOf(block)}</Fact>
        <Fact icon={hasDeadline(task) ? Flag : CalendarCheck}>
          {task.due && task.due !== block?.start && sayDue(whenLabel(task.due))}
        </Fact>
        {task.project && (
          <p className="card-fact">
            <ProjectMark name={task.project} />
            <span className="grow">{task.project}</span>
          </p>
        )}
        <Fact icon={Pin}>{isPlaced && (task.pinned ? s.pinnedHint : s.plannedHint)}</Fact>
      </div>
      <ul className="card-commands" onKeyDown={(event) => onCardKey(event, task)}>
        {commands.map((command) => (
          <li key={command.label}>
            <button type="button" className="option" onClick={() => runAfterClosing(command)}>
              {command.icon && <command.icon />}
              <span className="grow clip">{command.label}</span>
              <Keys chord={command.chords?.find((chord) => chord !== "Space") ?? ""} />
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}

const CARD_ROOM = 300;

/** Beside what it is about if there is room, so that it is not in the way of a second click. */
function show(label: string, by: Element, card: ReactNode): void {
  const { x, top, bottom, width, right } = by.getBoundingClientRect();
  const isOnTimeline = by.closest("[data-day]") !== null;
  const isBeside = isOnTimeline && Math.max(x, innerWidth - right) >= CARD_ROOM;
  // A tall block may reach out of sight at either end.
  const y = isOnTimeline ? Math.max(top, visibleHours().top) : top;
  const anchor = new DOMRect(x, y, width, Math.min(bottom - y, innerHeight / 3));
  showOverlay(
    <Popover key={`${x} ${y}`} label={label} anchor={anchor} side={isBeside ? "right" : "bottom"}>
      {card}
    </Popover>,
  );
}

export function showTaskCard(task: Task, by: Element, block?: TaskItem): void {
  show(task.title, by, <TaskCard task={task} block={block} />);
}

export function showCard(item: EventItem | TaskItem, by: Element): void {
  if (item.kind === "event") show(item.title, by, <EventCard item={item} />);
  else if (item.foreseen) show(item.title, by, <ForeseenCard item={item} />);
  else showTaskCard(item.task, by, item.kind === "block" ? item : undefined);
}
