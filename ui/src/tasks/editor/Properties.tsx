import {
  Archive,
  AtSign,
  Bell,
  Calendar,
  CalendarArrowUp,
  CircleDashed,
  Clock,
  Flag,
  Globe,
  Hash,
  Hourglass,
  type LucideIcon,
  Pin,
  Repeat,
  Timer,
} from "lucide-react";
import { Fragment, type ReactNode } from "react";
import { lengthLabel } from "../../i18n/amounts";
import { common, priorityNames, statusNames } from "../../i18n/common";
import { dayLabel, whenLabel, zoneLabel } from "../../i18n/dates";
import { saySchedule } from "../../i18n/strings";
import type { TaskRow } from "../../ipc/bindings";
import { editTasks } from "../changes";
import { hasDeadline } from "../deadlines";
import { ProjectMark } from "../ProjectMark";
import { reminderLabel } from "../pickers/reminders";
import { type PickerKind, showPicker } from "../pickers/showPicker";
import { pickerNames } from "../pickers/strings";
import { priorityIcons } from "../priorities";
import { viewNames } from "../strings";
import { s } from "./strings";

function PinChip({ task }: { task: TaskRow }): ReactNode {
  return (
    <button
      type="button"
      className={task.pinned ? "chip set" : "chip"}
      aria-pressed={task.pinned}
      title={s.pinHint}
      onClick={() => editTasks([task.id], { pinned: !task.pinned })}
    >
      <Pin />
      {s.pinned}
    </button>
  );
}

export function Properties({ task }: { task: TaskRow }): ReactNode {
  const zone = task.fixed && common.fixedIn(zoneLabel(task.fixed.zone));
  const due = task.due && [whenLabel(task.due), zone].filter(Boolean).join(" · ");
  const isDeadline = hasDeadline(task);
  const dueIcon = isDeadline ? Flag : Calendar;
  const properties: [PickerKind, LucideIcon, string | null | false][] = [
    ["due", zone ? Globe : dueIcon, due && isDeadline ? common.deadlineOn(due) : due],
    ["work", Clock, task.work_at && common.workOn(whenLabel(task.work_at))],
    ["length", Timer, task.minutes !== null && lengthLabel(task.minutes)],
    ["start", CalendarArrowUp, task.start && common.starts(dayLabel(task.start))],
    ["repeat", Repeat, task.repeat_text && saySchedule(task.repeat_text)],
    ["reminders", Bell, common.list(task.reminders.map(reminderLabel))],
    [
      "priority",
      priorityIcons[task.priority],
      task.priority !== "medium" && priorityNames[task.priority],
    ],
    ["project", Hash, [task.project, task.heading].filter(Boolean).join(" › ")],
    ["tags", AtSign, common.list(task.tags)],
    ["waiting", Hourglass, task.waiting_for],
    ["status", CircleDashed, task.status !== "open" && statusNames[task.status]],
  ];
  return (
    <div className="wrap">
      {properties.map(([kind, Icon, value]) => (
        <Fragment key={kind}>
          <button
            type="button"
            className={value ? "chip set" : "chip"}
            aria-haspopup="dialog"
            aria-label={value ? common.labelled(pickerNames[kind], value) : pickerNames[kind]}
            onClick={(event) => showPicker(kind, [task.id], event.currentTarget)}
          >
            {kind === "project" && task.project ? <ProjectMark name={task.project} /> : <Icon />}
            <span className="clip">{value || pickerNames[kind]}</span>
          </button>
          {kind === "work" && task.work_at && <PinChip task={task} />}
        </Fragment>
      ))}
      <button
        type="button"
        className={task.someday ? "chip set" : "chip"}
        aria-pressed={task.someday}
        onClick={() => editTasks([task.id], { someday: !task.someday })}
      >
        <Archive />
        {viewNames.someday}
      </button>
    </div>
  );
}
