import {
  CalendarClock,
  CalendarOff,
  CalendarSearch,
  Check,
  ChevronLeft,
  ChevronRight,
  Clock,
  Columns3,
  Pin,
  PinOff,
  Plus,
  RectangleVertical,
  RotateCcw,
  SquarePen,
  Sun,
  Timer,
  Trash2,
  WandSparkles,
} from "lucide-react";
import type { Action } from "../app/actions";
import { common } from "../i18n/common";
import { today } from "../i18n/environment";
import type { Task } from "../ipc/bindings";
import { completeTasks, deleteTasks, editTasks } from "../tasks/changes";
import { isClosed } from "../tasks/lists";
import { type PickerKind, showPicker } from "../tasks/pickers/showPicker";
import { opened } from "../tasks/state";
import { s as taskStrings } from "../tasks/strings";
import { addAtFirstFreeTime } from "./AddHere";
import { currentPlacement, moveBy, resizeBy, schedule, togglePin, unschedule } from "./changes";
import { elementOf, focusBeside, focusNext } from "./cursor";
import { showMonth } from "./Month";
import { DAY_MINUTES, STEP } from "./minutes";
import {
  chooseSpan,
  chosen,
  chosenTask,
  closePlan,
  goTo,
  isWeekShowing,
  planMyDay,
  planning,
  turnPage,
} from "./state";
import { s } from "./strings";

export type Command = Omit<Action, "group">;

interface CommandGroups {
  main: Command[];
  scheduling: Command[];
  remove: Command;
}

export function taskCommandGroups(task: Task | undefined): CommandGroups {
  const on = (act: (task: Task) => unknown) => (): void => void (task && act(task));
  const pick = (kind: PickerKind): (() => void) =>
    on(({ id }) => showPicker(kind, [id], elementOf(id) ?? document.body));
  const isOpen = task !== undefined && !isClosed(task);
  const hasBlock = task !== undefined && currentPlacement(task).start !== null;
  const main: Command[] = [
    { label: s.open, icon: SquarePen, chords: ["Enter"], run: on(({ id }) => opened.set(id)) },
    {
      chords: ["Space", "X"],
      ...(task && !isOpen
        ? {
            label: taskStrings.reopen,
            icon: RotateCcw,
            run: on(({ id }) => editTasks([id], { status: "open" })),
          }
        : { label: taskStrings.complete, icon: Check, run: on(({ id }) => completeTasks([id])) }),
    },
  ];
  const scheduling: Command[] = [
    {
      label: s.schedule,
      icon: CalendarClock,
      chords: ["S"],
      disabled: !isOpen || hasBlock,
      run: on(schedule),
    },
    {
      label: taskStrings.setWork,
      icon: Clock,
      chords: ["B"],
      disabled: !isOpen,
      run: pick("work"),
    },
    {
      label: taskStrings.setLength,
      icon: Timer,
      chords: ["Shift+B"],
      disabled: !isOpen,
      run: pick("length"),
    },
    {
      ...(task?.pinned ? { label: s.unpin, icon: PinOff } : { label: s.pin, icon: Pin }),
      chords: ["P"],
      disabled: !isOpen || !task.work_at,
      run: on(togglePin),
    },
    {
      label: s.unschedule,
      icon: CalendarOff,
      chords: ["U"],
      disabled: !isOpen || !hasBlock,
      run: on(unschedule),
    },
  ];
  const remove: Command = {
    label: common.delete,
    icon: Trash2,
    chords: ["Delete", "Backspace"],
    run: on(({ id }) => deleteTasks([id])),
  };
  return { main, scheduling, remove };
}

/** For the keys, which act on the chosen task, and for a task's popover. */
export function taskCommands(task: Task | undefined): Command[] {
  const { main, scheduling, remove } = taskCommandGroups(task);
  return [...main, ...scheduling, remove].map((command) => ({
    ...command,
    disabled: !task || command.disabled,
  }));
}

export function blockCommands(task: Task | undefined): Command[] {
  const moves: [label: string, chord: string, act: typeof moveBy, minutes: number][] = [
    [s.earlier, "Alt+ArrowUp", moveBy, -STEP],
    [s.later, "Alt+ArrowDown", moveBy, STEP],
    [s.dayEarlier, "Alt+ArrowLeft", moveBy, -DAY_MINUTES],
    [s.dayLater, "Alt+ArrowRight", moveBy, DAY_MINUTES],
    [s.shorter, "Shift+ArrowUp", resizeBy, -STEP],
    [s.longer, "Shift+ArrowDown", resizeBy, STEP],
  ];
  return moves.map(([label, chord, act, minutes]) => ({
    label,
    chords: [chord],
    disabled: !task || isClosed(task) || !currentPlacement(task).start,
    run: () => task && act(task, minutes),
  }));
}

function leave(): void {
  if (opened.get()) opened.set(null);
  else if (planning.get()) closePlan();
  else chosen.set(null);
}

function viewCommands(): Command[] {
  return [
    { label: s.previousPage, icon: ChevronLeft, chords: ["["], run: () => turnPage(-1) },
    { label: s.nextPage, icon: ChevronRight, chords: ["]"], run: () => turnPage(1) },
    { label: s.showToday, icon: Sun, chords: ["T"], run: () => goTo(today()) },
    { label: `${s.goToDate}…`, icon: CalendarSearch, chords: ["G"], run: showMonth },
    { label: s.showDay, icon: RectangleVertical, chords: ["D"], run: () => chooseSpan("day") },
    { label: s.showWeek, icon: Columns3, chords: ["W"], run: () => chooseSpan("week") },
    { label: `${s.addTask}…`, icon: Plus, chords: ["A"], run: addAtFirstFreeTime },
    { label: s.nextItem, chords: ["ArrowDown", "J"], run: () => focusNext(1) },
    { label: s.previousItem, chords: ["ArrowUp", "K"], run: () => focusNext(-1) },
    { label: s.itemLeft, chords: ["ArrowLeft"], run: () => focusBeside(-1) },
    { label: s.itemRight, chords: ["ArrowRight"], run: () => focusBeside(1) },
    { label: s.leave, chords: ["Escape"], run: leave },
  ];
}

export function weekActions(): Action[] {
  const task = chosenTask();
  const commands = [...taskCommands(task), ...blockCommands(task), ...viewCommands()];
  return [
    {
      group: taskStrings.tasks,
      label: s.planMyDay,
      icon: WandSparkles,
      chords: ["Shift+P"],
      run: planMyDay,
    },
    ...commands.map((command) => ({
      ...command,
      group: s.week,
      keyboardOnly: !command.icon,
      disabled: command.disabled || !isWeekShowing(),
    })),
  ];
}
