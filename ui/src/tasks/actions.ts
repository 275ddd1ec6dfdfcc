import {
  AlarmClock,
  Archive,
  ArrowDownUp,
  AtSign,
  Bell,
  Calendar,
  CalendarArrowUp,
  Check,
  CircleDashed,
  Clock,
  Flag,
  Hash,
  Hourglass,
  Plus,
  Repeat,
  RotateCcw,
  Search,
  SkipForward,
  Sun,
  Timer,
  Trash2,
} from "lucide-react";
import type { Action } from "../app/actions";
import { arriving, showScreen, wantedFocus } from "../app/layout";
import { common, priorityNames } from "../i18n/common";
import { today } from "../i18n/environment";
import type { TaskEdit } from "../ipc/bindings";
import { cached } from "../ipc/queries";
import { completeTasks, deleteTasks, editTasks } from "./changes";
import { isListShowing, rowElement, selectedRows } from "./list/cursor";
import {
  defaultsOf,
  iconOf,
  isClosed,
  type List,
  PRIORITIES,
  titleOf,
  VIEWS,
  viewList,
} from "./lists";
import { type PickerKind, showPicker } from "./pickers/showPicker";
import { isArchived } from "./projects";
import { currentList, cursor, refine, refinement, selection, showList } from "./state";
import { s, sortNames } from "./strings";

export const SORTS = ["priority", "due", "newest"] as const;
/** Waiting is not always in the sidebar, so it has no number. */
const NUMBERED_VIEWS = VIEWS.filter((view) => view !== "waiting");

export function startSearch(): void {
  if (currentList.get().kind !== "search") showList({ kind: "search" });
  showScreen("tasks");
  wantedFocus.set("search");
}

function startAdding(): void {
  const list = currentList.get();
  if (!defaultsOf(list, today()) || isArchived(list)) showList(viewList("inbox"));
  showScreen("tasks");
  wantedFocus.set("quick-add");
}

export function listActions(): Action[] {
  const overview = cached("overview", {});
  const goTo = (list: List, chords: string[] = []): Action => ({
    group: common.goTo,
    label: titleOf(list),
    icon: iconOf(list),
    chords,
    run: arriving(() => showList(list)),
  });
  return [
    { group: s.tasks, label: s.newTask, icon: Plus, chords: ["N", "Mod+N"], run: startAdding },
    { group: s.tasks, label: s.search, icon: Search, chords: ["/", "Mod+F"], run: startSearch },
    ...NUMBERED_VIEWS.map((view, index) => goTo(viewList(view), [`Mod+${index + 1}`])),
    goTo(viewList("waiting")),
    ...(overview?.projects ?? []).map(({ name }) => goTo({ kind: "project", name })),
    ...(overview?.tags ?? []).map(({ name }) => goTo({ kind: "tag", name })),
    ...[undefined, ...SORTS].map(
      (sort): Action => ({
        group: s.sort,
        label: sortNames[sort ?? "usual"],
        icon: ArrowDownUp,
        disabled: !isListShowing() || refinement.get().sort === sort,
        run: () => refine({ ...refinement.get(), sort }),
      }),
    ),
  ];
}

/** Under the button that was pressed in the bulk bar, otherwise under the cursor's row. */
function pickerAnchor(): Element {
  const pressed = document.querySelector(".bulk-bar button:hover, .bulk-bar button:focus");
  return (
    pressed ?? rowElement(cursor.get()) ?? document.querySelector(".screen-title") ?? document.body
  );
}

/** `inBar` marks those common enough for the bulk bar. */
export function selectionActions(): (Action & { inBar?: boolean })[] {
  const ids = [...selection.get()];
  const rows = selectedRows();
  const edit = (change: TaskEdit) => (): void => void editTasks(ids, change);
  const pick = (kind: PickerKind) => (): void => showPicker(kind, ids, pickerAnchor());
  const tick =
    rows.length > 0 && rows.every(isClosed)
      ? { label: s.reopen, icon: RotateCcw, run: edit({ status: "open" }) }
      : { label: s.complete, icon: Check, run: () => completeTasks(ids) };
  const actions = [
    { ...tick, chords: ["Space", "X"], inBar: true },
    { label: s.dueToday, icon: Sun, chords: ["T"], run: edit({ due: today() }) },
    { label: s.setDue, icon: Calendar, chords: ["D"], inBar: true, run: pick("due") },
    { label: s.setStart, icon: CalendarArrowUp, chords: ["Shift+D"], run: pick("start") },
    { label: s.setWork, icon: Clock, chords: ["B"], run: pick("work") },
    { label: s.setLength, icon: Timer, chords: ["Shift+B"], run: pick("length") },
    { label: s.snoozeUntil, icon: AlarmClock, chords: ["Z"], run: pick("snooze") },
    ...(rows.length > 0 && rows.every((row) => row.repeat && !isClosed(row))
      ? [{ label: s.skip, icon: SkipForward, run: edit({ skip: true }) }]
      : []),
    { label: s.toSomeday, icon: Archive, chords: ["O"], run: edit({ someday: true }) },
    { label: s.setWaiting, icon: Hourglass, chords: ["W"], run: pick("waiting") },
    { label: s.move, icon: Hash, chords: ["M"], inBar: true, run: pick("project") },
    { label: s.setTags, icon: AtSign, chords: ["L"], inBar: true, run: pick("tags") },
    { label: s.setPriority, icon: Flag, chords: ["P"], inBar: true, run: pick("priority") },
    ...PRIORITIES.map((priority, index) => ({
      label: common.withPriority(priorityNames[priority]),
      icon: Flag,
      chords: [`${index + 1}`],
      run: edit({ priority }),
    })),
    { label: s.setStatus, icon: CircleDashed, chords: ["S"], run: pick("status") },
    { label: s.setRepeat, icon: Repeat, chords: ["R"], run: pick("repeat") },
    // Reminders are saved as a whole list, which would replace each task's own.
    ...(ids.length === 1
      ? [{ label: s.setReminders, icon: Bell, chords: ["Shift+R"], run: pick("reminders") }]
      : []),
    {
      label: common.delete,
      icon: Trash2,
      chords: ["Delete", "Backspace"],
      inBar: true,
      run: () => deleteTasks(ids),
    },
  ];
  return actions.map((action) => ({
    ...action,
    group: s.selectedTasks,
    disabled: ids.length === 0 || !isListShowing(),
  }));
}
