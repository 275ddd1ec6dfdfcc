/** The context menu of a list's rows. */

import { Ellipsis, SquarePen } from "lucide-react";
import { type MenuEntry, SEPARATOR } from "../../components/Menu";
import { common } from "../../i18n/common";
import type { TaskId } from "../../ipc/bindings";
import { commandsFor, type Subject, type TaskCommand } from "../commands";
import { cursor, opened, select, selection } from "../state";
import { available, fieldSubmenus } from "../submenus";
import { rowElement, selectedRows } from "./cursor";
import { s } from "./strings";

/** Under the button that was pressed in the bulk bar, otherwise under the cursor's row. */
export function selectionAnchor(): Element {
  const pressed = document.querySelector(".bulk-bar button:hover, .bulk-bar button:focus");
  return (
    pressed ?? rowElement(cursor.get()) ?? document.querySelector(".screen-title") ?? document.body
  );
}

export function selectedTasks(): Subject {
  return { ids: [...selection.get()], tasks: selectedRows(), anchor: selectionAnchor };
}

export function openCommand(ids: TaskId[]): TaskCommand {
  return {
    label: s.open,
    icon: SquarePen,
    chords: ["Enter"],
    disabled: ids.length !== 1,
    run: () => opened.set(ids[0] ?? null),
  };
}

export function selectionMenu(): MenuEntry[] {
  const subject = selectedTasks();
  const { ids } = subject;
  const { tick, skip, tags, repeat, reminders, work, length, waiting, status, remove } =
    commandsFor(subject);
  return [
    ...(ids.length > 1 ? [common.selected(ids.length)] : []),
    ...available([openCommand(ids), tick, skip]),
    SEPARATOR,
    ...fieldSubmenus(subject, { withKeys: true }),
    tags,
    {
      label: s.more,
      icon: Ellipsis,
      items: available([repeat, reminders, work, length, waiting, status]),
    },
    SEPARATOR,
    remove,
  ];
}

/** The menu is for the whole selection if the row is in it, and otherwise for that row alone. */
export function rowMenu(id: TaskId): MenuEntry[] {
  opened.set(null);
  if (selection.get().has(id)) cursor.set(id);
  else select(id);
  return selectionMenu();
}
