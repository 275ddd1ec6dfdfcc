import {
  ArrowDown,
  ArrowUp,
  CalendarSync,
  ListChecks,
  ListIndentDecrease,
  ListIndentIncrease,
} from "lucide-react";
import type { Action } from "../../app/actions";
import { MENU_CHORDS, showContextMenu } from "../../components/ContextMenu";
import type { TaskId } from "../../ipc/bindings";
import { withMembers } from "../../lib/store";
import { isOrderedByHand } from "../lists";
import { s as pickerStrings } from "../pickers/strings";
import { currentList, expanded, opened, refinement, select, selection } from "../state";
import { s as taskStrings } from "../strings";
import { isListShowing, jump, moveCursor, selectAll } from "./cursor";
import { queueMove } from "./keyedMoves";
import { openCommand, selectionAnchor, selectionMenu } from "./menu";
import { indent, outdent, reorder } from "./moves";
import { hasOverdueGroup, showReschedule } from "./overdue";
import { s } from "./strings";

function unfold(ids: TaskId[], open: boolean): void {
  expanded.set(withMembers(expanded.get(), ids, open));
}

function leave(): void {
  if (opened.get()) opened.set(null);
  else select(null);
}

function showMenu(): void {
  const at = selectionAnchor().getBoundingClientRect();
  showContextMenu({ label: s.menu, items: selectionMenu(), at });
}

function rescheduleAll(): void {
  const button = document.querySelector(".reschedule-all");
  showReschedule(button ?? selectionAnchor());
}

export function cursorActions(): Action[] {
  const ids = [...selection.get()];
  const none = ids.length === 0;
  const fixed = none || !isOrderedByHand(currentList.get(), refinement.get());
  const actions: Omit<Action, "group">[] = [
    { label: s.next, chords: ["ArrowDown", "J"], run: () => moveCursor(1) },
    { label: s.previous, chords: ["ArrowUp", "K"], run: () => moveCursor(-1) },
    { label: s.first, chords: ["Home"], run: () => jump("first") },
    { label: s.last, chords: ["End"], run: () => jump("last") },
    { label: s.extendDown, chords: ["Shift+ArrowDown"], run: () => moveCursor(1, true) },
    { label: s.extendUp, chords: ["Shift+ArrowUp"], run: () => moveCursor(-1, true) },
    {
      label: s.selectAll,
      icon: ListChecks,
      chords: ["Mod+A"],
      run: selectAll,
    },
    openCommand(ids),
    { label: s.showMenu, chords: MENU_CHORDS, disabled: none, run: showMenu },
    {
      label: pickerStrings.rescheduleOverdue,
      icon: CalendarSync,
      disabled: !hasOverdueGroup(),
      run: rescheduleAll,
    },
    { label: taskStrings.clearSelection, chords: ["Escape"], run: leave },
    { label: s.unfold, chords: ["ArrowRight"], run: () => unfold(ids, true) },
    { label: s.fold, chords: ["ArrowLeft"], run: () => unfold(ids, false) },
    {
      label: taskStrings.moveUp,
      icon: ArrowUp,
      chords: ["Alt+ArrowUp"],
      disabled: fixed,
      run: () => queueMove((chosen) => reorder(chosen, -1)),
    },
    {
      label: taskStrings.moveDown,
      icon: ArrowDown,
      chords: ["Alt+ArrowDown"],
      disabled: fixed,
      run: () => queueMove((chosen) => reorder(chosen, 1)),
    },
    {
      label: s.indent,
      icon: ListIndentIncrease,
      chords: ["Alt+ArrowRight"],
      disabled: none,
      run: () => queueMove(indent),
    },
    {
      label: s.outdent,
      icon: ListIndentDecrease,
      chords: ["Alt+ArrowLeft"],
      disabled: none,
      run: () => queueMove(outdent),
    },
  ];
  return actions.map((action) => ({
    ...action,
    group: s.list,
    keyboardOnly: !action.icon,
    disabled: action.disabled || !isListShowing(),
  }));
}
