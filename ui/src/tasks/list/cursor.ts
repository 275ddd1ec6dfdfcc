/** Selecting and moving through the rows of the open list, by keyboard and by click. */

import {
  ArrowDown,
  ArrowUp,
  ListChecks,
  ListIndentDecrease,
  ListIndentIncrease,
  SquarePen,
} from "lucide-react";
import type { MouseEvent } from "react";
import type { Action } from "../../app/actions";
import { assistantPane, screen } from "../../app/layout";
import { today } from "../../i18n/environment";
import type { TaskId, TaskQuery, TaskRow } from "../../ipc/bindings";
import { call } from "../../ipc/call";
import { cached } from "../../ipc/queries";
import { withMembers } from "../../lib/store";
import { editTasks } from "../changes";
import { editIntoGroup, isOrderedByHand, nests, queryOf, STATUSES } from "../lists";
import {
  currentList,
  cursor,
  expanded,
  opened,
  refinement,
  scrollRequest,
  select,
  selection,
} from "../state";
import { s as taskStrings } from "../strings";
import { type Layout, lineAt, lineOf, type Slice } from "./layout";
import { s } from "./strings";

export const SUBTASKS_SHOWN = 100;

interface Entry {
  task: TaskRow;
  /** The place in the query of this task, or of the row that it is nested under. */
  index: number;
  /** The row that it is nested under. */
  under: TaskId | null;
}

let shown: { slice: Slice; layout: Layout } | undefined;
/** Where a range selection began. */
let anchor: TaskId | null = null;
/** A selection that is about to leave the list only to appear under its new parent. */
let indenting: ReadonlySet<TaskId> | null = null;
let byKeyboard = false;
let focusWanted = false;

export function subtasksOf(parent: TaskId): { query: TaskQuery } {
  return {
    query: { filter: { parent, statuses: STATUSES }, sort: "manual", limit: SUBTASKS_SHOWN },
  };
}

/** The loaded rows from top to bottom, unfolded subtasks included. */
function entries(): Entry[] {
  const nesting = nests(currentList.get(), refinement.get());
  function branch(task: TaskRow, index: number, under: TaskId | null): Entry[] {
    const unfolded = nesting && expanded.get().has(task.id) && opened.get() !== task.id;
    const children = unfolded ? cached("list_tasks", subtasksOf(task.id))?.tasks : undefined;
    return [
      { task, index, under },
      ...(children ?? []).flatMap((child) => branch(child, index, task.id)),
    ];
  }
  const { tasks = [], offset = 0 } = shown?.slice ?? {};
  return tasks.flatMap((task, place) => branch(task, offset + place, null));
}

/** Tells the cursor what the list holds. When selected rows leave, it steps to the next one. */
export function showRows(next: typeof shown): void {
  const before = entries();
  const sameStretch = next && shown?.slice.offset === next.slice.offset;
  shown = next;
  if (!sameStretch) return;
  const present = new Set(entries().map(({ task }) => task.id));
  const left = before
    .map(({ task }) => task.id)
    .filter((id) => !present.has(id) && selection.get().has(id));
  if (left.length === 0) return;
  const returning = indenting === selection.get();
  indenting = null;
  if (returning) return;
  const place = before.findIndex(({ task }) => task.id === cursor.get());
  const stays = ({ task }: Entry): boolean => present.has(task.id);
  const heir = before.slice(place).find(stays) ?? before.findLast(stays);
  // Only someone working by keyboard expects a row that they did not choose to be selected.
  select(byKeyboard ? (heir?.task.id ?? null) : null);
}

export function isListShowing(): boolean {
  return screen.get() === "tasks" && assistantPane.get() !== "full";
}

export function selectedRows(): TaskRow[] {
  return entries()
    .map(({ task }) => task)
    .filter((task) => selection.get().has(task.id));
}

export function rowElement(id: TaskId | null): HTMLElement | null {
  return document.querySelector(`[data-task="${id}"]`);
}

/** Focuses the cursor's row when it appears, if a key asked for it or nothing else has focus. */
export function takeFocus(title: HTMLElement): void {
  if (focusWanted) title.scrollIntoView({ block: "nearest" });
  if (focusWanted || document.activeElement?.matches("body, h1"))
    title.focus({ preventScroll: true });
  focusWanted = false;
}

function allIds(): Promise<TaskId[]> {
  return call("task_ids", { query: queryOf(currentList.get(), refinement.get()) });
}

async function selectRange(to: TaskId): Promise<void> {
  if (selection.get().size <= 1) anchor = cursor.get();
  cursor.set(to);
  const from = anchor ?? to;
  const loaded = entries().map(({ task }) => task.id);
  const ids = loaded.includes(from) ? loaded : await allIds();
  const ends = [ids.indexOf(from), ids.indexOf(to)];
  selection.set(
    new Set(ends.includes(-1) ? [to] : ids.slice(Math.min(...ends), Math.max(...ends) + 1)),
  );
}

async function selectAll(): Promise<void> {
  byKeyboard = false;
  selection.set(new Set(await allIds()));
}

export function clickRow(id: TaskId, event: MouseEvent): void {
  byKeyboard = false;
  opened.set(null);
  if (event.shiftKey) void selectRange(id);
  else if (event.ctrlKey || event.metaKey) {
    anchor = id;
    cursor.set(id);
    selection.set(withMembers(selection.get(), [id], !selection.get().has(id)));
  } else {
    select(id);
    opened.set(id);
  }
}

function goTo(id: TaskId, index: number, extend: boolean): void {
  byKeyboard = true;
  focusWanted = id !== cursor.get();
  opened.set(null);
  if (!rowElement(id)) scrollRequest.set({ index });
  if (extend) void selectRange(id);
  else select(id);
}

export function moveCursor(step: 1 | -1, extend = false): void {
  const rows = entries();
  const place = rows.findIndex(({ task }) => task.id === cursor.get());
  const next =
    place < 0 ? rows.find(({ task }) => rowElement(task.id)) : (rows[place + step] ?? rows[place]);
  if (next) goTo(next.task.id, next.index, extend);
}

async function jump(end: "first" | "last"): Promise<void> {
  const ids = await allIds();
  const index = end === "first" ? 0 : ids.length - 1;
  if (ids[index]) goTo(ids[index], index, false);
}

/** The nearest unselected row at the cursor's level, above or below it. */
function sibling(step: 1 | -1): { from: Entry; to: Entry } | null {
  const rows = step === 1 ? entries() : entries().reverse();
  const place = rows.findIndex(({ task }) => task.id === cursor.get());
  const from = rows[place];
  const to = rows
    .slice(place)
    .find(({ task, under }) => under === from?.under && !selection.get().has(task.id));
  return from && to ? { from, to } : null;
}

function reorder(step: 1 | -1): void {
  const { from, to } = sibling(step) ?? {};
  if (!from || !to || !shown) return;
  const { layout } = shown;
  const [here, there] = [from, to].map(
    ({ index }) => lineAt(layout, lineOf(layout, index))?.section.key ?? "",
  );
  const edit =
    here === there ? {} : editIntoGroup(currentList.get(), there ?? "", today(), from.task);
  // Within a group it passes its neighbour; into another, it stops at the near end.
  const after = (step === 1) === (here === there);
  if (edit)
    void editTasks(
      [...selection.get()],
      edit,
      after ? { after: to.task.id } : { before: to.task.id },
    );
}

function unfold(ids: TaskId[], open: boolean): void {
  expanded.set(withMembers(expanded.get(), ids, open));
}

function indent(): void {
  const parent = sibling(-1)?.to.task.id;
  if (!parent) return;
  unfold([parent], true);
  indenting = selection.get();
  void editTasks([...indenting], { parent });
}

function leave(): void {
  if (opened.get()) opened.set(null);
  else select(null);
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
    {
      label: s.open,
      icon: SquarePen,
      chords: ["Enter"],
      disabled: ids.length !== 1,
      run: () => opened.set(ids[0] ?? null),
    },
    { label: taskStrings.clearSelection, chords: ["Escape"], run: leave },
    { label: s.unfold, chords: ["ArrowRight"], run: () => unfold(ids, true) },
    { label: s.fold, chords: ["ArrowLeft"], run: () => unfold(ids, false) },
    {
      label: taskStrings.moveUp,
      icon: ArrowUp,
      chords: ["Alt+ArrowUp"],
      disabled: fixed,
      run: () => reorder(-1),
    },
    {
      label: taskStrings.moveDown,
      icon: ArrowDown,
      chords: ["Alt+ArrowDown"],
      disabled: fixed,
      run: () => reorder(1),
    },
    {
      label: s.indent,
      icon: ListIndentIncrease,
      chords: ["Alt+ArrowRight"],
      disabled: none,
      run: indent,
    },
    {
      label: s.outdent,
      icon: ListIndentDecrease,
      chords: ["Alt+ArrowLeft"],
      disabled: none,
      run: () => editTasks(ids, { clear: ["parent"] }),
    },
  ];
  return actions.map((action) => ({
    ...action,
    group: s.list,
    keyboardOnly: !action.icon,
    disabled: action.disabled || !isListShowing(),
  }));
}
