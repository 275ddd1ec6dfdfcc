/** Selecting and moving through the rows of the open list, by keyboard and by click. */

import type { MouseEvent } from "react";
import { assistantPane, screen } from "../../app/layout";
import type { TaskId, TaskRow } from "../../ipc/bindings";
import { withMembers } from "../../lib/store";
import { cursor, opened, scrollRequest, select, selection } from "../state";
import { allIds, type Entry, entries, shown } from "./rows";

/** Where a range selection began. */
let anchor: TaskId | null = null;
/** A selection that is about to leave the list only to appear under its new parent. */
let indenting: ReadonlySet<TaskId> | null = null;
let byKeyboard = false;
let focusWanted = false;

/** For a move that takes the selected rows out of the list only to show them under a parent. */
export function keepSelection(): void {
  indenting = selection.get();
}

/** Tells the cursor what the list holds. When selected rows leave, it steps to the next one. */
export function showRows(next: ReturnType<typeof shown.get>): void {
  const before = entries();
  const sameStretch = next && shown.get()?.slice.offset === next.slice.offset;
  shown.set(next);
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

export async function selectAll(): Promise<void> {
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

export async function jump(end: "first" | "last"): Promise<void> {
  const ids = await allIds();
  const index = end === "first" ? 0 : ids.length - 1;
  if (ids[index]) goTo(ids[index], index, false);
}
