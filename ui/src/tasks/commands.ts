/** What can be done to some tasks. The keys, Ctrl+K, the bulk bar and the menus all use these. */

import {
  AlarmClock,
  Archive,
  AtSign,
  Bell,
  Calendar,
  CalendarArrowUp,
  CalendarX,
  Check,
  CircleDashed,
  Clock,
  Hash,
  Hourglass,
  Repeat,
  RotateCcw,
  SkipForward,
  Sun,
  Sunrise,
  Timer,
  Trash2,
} from "lucide-react";
import type { Action } from "../app/actions";
import { common, priorityNames } from "../i18n/common";
import { today } from "../i18n/environment";
import type { Priority, Task, TaskEdit, TaskId } from "../ipc/bindings";
import { addDays, nextMonday } from "../lib/days";
import { completeTasks, deleteTasks, editTasks } from "./changes";
import { s as listStrings } from "./list/strings";
import { isClosed } from "./lists";
import { type PickerKind, showPicker } from "./pickers/showPicker";
import { priorityIcons } from "./priorities";
import { s } from "./strings";

export interface Subject {
  ids: TaskId[];
  /** Those of the tasks that are loaded, which in a long list may not be all. */
  tasks: Task[];
  /** What a picker opens under. */
  anchor: () => Element;
}

/** `inBar` marks those common enough for the bulk bar. */
export type TaskCommand = Omit<Action, "group"> & { inBar?: boolean };

type Name =
  | PickerKind
  | Priority
  | "tick"
  | "today"
  | "tomorrow"
  | "nextWeek"
  | "noDate"
  | "skip"
  | "someday"
  | "remove";

export function commandsFor({ ids, tasks, anchor }: Subject): Record<Name, TaskCommand> {
  const edit = (change: TaskEdit) => (): void => void editTasks(ids, change);
  const pick = (kind: PickerKind) => (): void => showPicker(kind, ids, anchor());
  const all = (test: (task: Task) => boolean): boolean => tasks.length > 0 && tasks.every(test);
  const prioritise = (priority: Priority, chord: string): TaskCommand => ({
    label: common.withPriority(priorityNames[priority]),
    icon: priorityIcons[priority],
    chords: [chord],
    run: edit({ priority }),
  });
  const tick = all(isClosed)
    ? { label: s.reopen, icon: RotateCcw, run: edit({ status: "open" }) }
    : { label: s.complete, icon: Check, run: () => completeTasks(ids) };
  return {
    tick: { ...tick, chords: ["Space", "X"], inBar: true },
    today: { label: s.dueToday, icon: Sun, chords: ["T"], run: edit({ due: today() }) },
    tomorrow: {
      label: listStrings.dueTomorrow,
      icon: Sunrise,
      run: edit({ due: addDays(today(), 1) }),
    },
    nextWeek: {
      label: listStrings.dueNextWeek,
      icon: CalendarArrowUp,
      run: edit({ due: nextMonday(today()) }),
    },
    due: { label: s.setDue, icon: Calendar, chords: ["D"], inBar: true, run: pick("due") },
    noDate: {
      label: listStrings.removeDue,
      icon: CalendarX,
      disabled: tasks.length === ids.length && all(({ due }) => !due),
      run: edit({ clear: ["due"] }),
    },
    start: { label: s.setStart, icon: CalendarArrowUp, chords: ["Shift+D"], run: pick("start") },
    work: { label: s.setWork, icon: Clock, chords: ["B"], run: pick("work") },
    length: { label: s.setLength, icon: Timer, chords: ["Shift+B"], run: pick("length") },
    snooze: { label: s.snoozeUntil, icon: AlarmClock, chords: ["Z"], run: pick("snooze") },
    skip: {
      label: s.skip,
      icon: SkipForward,
      disabled: !all((task) => task.repeat !== null && !isClosed(task)),
      run: edit({ skip: true }),
    },
    someday: { label: s.toSomeday, icon: Archive, chords: ["O"], run: edit({ someday: true }) },
    waiting: { label: s.setWaiting, icon: Hourglass, chords: ["W"], run: pick("waiting") },
    project: { label: s.move, icon: Hash, chords: ["M"], inBar: true, run: pick("project") },
    tags: { label: s.setTags, icon: AtSign, chords: ["L"], inBar: true, run: pick("tags") },
    priority: {
      label: s.setPriority,
      icon: priorityIcons.medium,
      chords: ["P"],
      inBar: true,
      run: pick("priority"),
    },
    high: prioritise("high", "1"),
    medium: prioritise("medium", "2"),
    low: prioritise("low", "3"),
    status: { label: s.setStatus, icon: CircleDashed, chords: ["S"], run: pick("status") },
    repeat: { label: s.setRepeat, icon: Repeat, chords: ["R"], run: pick("repeat") },
    reminders: {
      label: s.setReminders,
      icon: Bell,
      chords: ["Shift+R"],
      // Reminders are saved as a whole list, which would replace each task's own.
      disabled: ids.length > 1,
      run: pick("reminders"),
    },
    remove: {
      label: common.delete,
      icon: Trash2,
      chords: ["Delete", "Backspace"],
      inBar: true,
      run: () => deleteTasks(ids),
    },
  };
}
