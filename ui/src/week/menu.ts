import { contextMenu, type MenuHandlers } from "../components/ContextMenu";
import { type MenuEntry, SEPARATOR } from "../components/Menu";
import type { Task } from "../ipc/bindings";
import { s } from "../tasks/list/strings";
import { available, fieldSubmenus } from "../tasks/submenus";
import { taskCommandGroups } from "./actions";
import { elementOf } from "./cursor";
import { chosen } from "./state";

/** Opening a task's menu chooses the task. */
function taskMenu(task: Task): MenuEntry[] {
  chosen.set(task.id);
  const { main, scheduling, remove } = taskCommandGroups(task);
  const anchor = (): Element => elementOf(task.id) ?? document.body;
  return [
    ...main,
    ...available(scheduling),
    SEPARATOR,
    ...fieldSubmenus({ ids: [task.id], tasks: [task], anchor }, { withKeys: false }),
    SEPARATOR,
    remove,
  ];
}

/** Props that give a task's block or chip its context menu. */
export function taskMenuProps(task: Task): MenuHandlers {
  return contextMenu(s.menu, () => taskMenu(task));
}
