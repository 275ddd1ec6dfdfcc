/** The part of a task's context menu that is the same in a list and on the Week screen. */

import { Calendar, Hash, Inbox } from "lucide-react";
import { type MenuEntry, type MenuItem, SEPARATOR } from "../components/Menu";
import type { Task } from "../ipc/bindings";
import { cached } from "../ipc/queries";
import { editTasks } from "./changes";
import { commandsFor, type Subject, type TaskCommand } from "./commands";
import { PRIORITIES } from "./lists";
import { ProjectMark } from "./ProjectMark";
import { pickerNames, s } from "./pickers/strings";
import { priorityIcons } from "./priorities";

/** The picker finds any others. */
const MOST_PROJECTS = 12;

export function available(commands: TaskCommand[]): TaskCommand[] {
  return commands.filter(({ disabled }) => !disabled);
}

function isTrueOfAll({ ids, tasks }: Subject, test: (task: Task) => boolean): boolean {
  return tasks.length === ids.length && tasks.every(test);
}

function projectItems(subject: Subject): MenuItem[] {
  const projects = cached("overview", {})?.projects.filter(({ archived }) => !archived) ?? [];
  const isIn = (name: string | null): boolean =>
    isTrueOfAll(subject, ({ project }) => project === name);
  return [
    ...projects.slice(0, MOST_PROJECTS).map(({ name }) => ({
      label: name,
      mark: <ProjectMark name={name} />,
      checked: isIn(name),
      run: () => editTasks(subject.ids, { project: name }),
    })),
    {
      label: s.noProject,
      icon: Inbox,
      checked: isIn(null),
      run: () => editTasks(subject.ids, { clear: ["project", "heading"] }),
    },
  ];
}

/** The commands' keys are those of a list, so another screen asks for the menus without them. */
export function fieldSubmenus(subject: Subject, { withKeys }: { withKeys: boolean }): MenuEntry[] {
  const commands = commandsFor(subject);
  const item = (command: TaskCommand): MenuItem =>
    withKeys ? command : { ...command, chords: [] };
  const { today, tomorrow, nextWeek, due, noDate, start, snooze, someday, project } = commands;
  const dates = [
    ...available([today, tomorrow, nextWeek, due, noDate]).map(item),
    SEPARATOR,
    ...[start, snooze, someday].map(item),
  ] satisfies MenuEntry[];
  const priorities = PRIORITIES.map((level) => ({
    ...item(commands[level]),
    checked: isTrueOfAll(subject, ({ priority }) => priority === level),
  }));
  return [
    { label: s.date, icon: Calendar, items: dates },
    { label: pickerNames.priority, icon: priorityIcons.medium, items: priorities },
    {
      label: pickerNames.project,
      icon: Hash,
      items: [...projectItems(subject), SEPARATOR, item(project)],
    },
  ];
}
