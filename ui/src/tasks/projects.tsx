import {
  Archive,
  ArchiveRestore,
  ArrowDown,
  ArrowUp,
  Heading,
  Palette,
  Pencil,
  Plus,
  Trash2,
} from "lucide-react";
import type { Action } from "../app/actions";
import { screen } from "../app/layout";
import { type MenuEntry, type MenuItem, SEPARATOR } from "../components/Menu";
import { askName } from "../components/prompts";
import { announce } from "../history/actions";
import { common } from "../i18n/common";
import type { ProjectColour, ProjectEdit, ProjectRow, TaskFields } from "../ipc/bindings";
import { call } from "../ipc/call";
import { cached, refresh } from "../ipc/queries";
import { written } from "./changes";
import { pointToAdded } from "./events";
import type { List } from "./lists";
import { projectNamed } from "./overview";
import { stepProject } from "./projectOrder";
import { currentList, showList } from "./state";
import { colourNames, s } from "./strings";

async function saveProject(name: string, edit: ProjectEdit): Promise<void> {
  announce(await call("edit_project", { name, edit }));
  await refresh("overview");
}

async function saveAndShow(name: string, edit: ProjectEdit): Promise<void> {
  await saveProject(name, edit);
  showList({ kind: "project", name });
}

function editProject(name: string, edit: ProjectEdit): void {
  void written(call("edit_project", { name, edit }));
}

/** Whether a list is an archived project's, which takes no new tasks. */
export function isArchived(list: List): boolean {
  return list.kind === "project" && projectNamed(list.name)?.archived === true;
}

/** Whether a task can be added with these defaults. It must not bring a deleted project back. */
export function canAddWith(defaults: TaskFields | null): defaults is TaskFields {
  if (!defaults?.project || !cached("overview", {})) return defaults !== null;
  return projectNamed(defaults.project)?.archived === false;
}

export function askNewProject(): void {
  askName({
    title: s.newProject,
    label: s.projectName,
    save: (name) => saveAndShow(name, { action: "create" }),
  });
}

function colourItems({ name, colour: current }: ProjectRow): MenuItem[] {
  const colours = Object.keys(colourNames) as ProjectColour[];
  return [undefined, ...colours].map((colour) => ({
    label: colour ? colourNames[colour] : s.noColour,
    mark: <span className="project-swatch" data-project-colour={colour} />,
    checked: colour === current,
    run: () => editProject(name, { action: "set_colour", colour: colour ?? null }),
  }));
}

function moveItems({ name, archived }: ProjectRow): MenuItem[] {
  const active = cached("overview", {})?.projects.filter((project) => !project.archived) ?? [];
  const step = (label: string, icon: MenuItem["icon"], by: -1 | 1, end?: ProjectRow): MenuItem => ({
    label,
    icon,
    disabled: archived || end?.name === name,
    run: () => stepProject(name, by),
  });
  return [step(s.moveUp, ArrowUp, -1, active[0]), step(s.moveDown, ArrowDown, 1, active.at(-1))];
}

function namingItems({ name }: ProjectRow): MenuItem[] {
  return [
    {
      label: `${s.newHeading}…`,
      icon: Heading,
      run: () =>
        askName({
          title: s.newHeading,
          label: s.headingName,
          save: (heading) => saveAndShow(name, { action: "add_heading", heading }),
        }),
    },
    {
      label: `${s.renameProject}…`,
      icon: Pencil,
      run: () =>
        askName({
          title: s.renameProject,
          label: s.projectName,
          initial: name,
          save: (to) => saveProject(name, { action: "rename", to }),
        }),
    },
  ];
}

function removingItems({ name, archived }: ProjectRow): MenuItem[] {
  return [
    archived
      ? {
          label: s.unarchive,
          icon: ArchiveRestore,
          run: () => editProject(name, { action: "unarchive" }),
        }
      : { label: s.archive, icon: Archive, run: () => editProject(name, { action: "archive" }) },
    { label: s.deleteProject, icon: Trash2, run: () => editProject(name, { action: "delete" }) },
  ];
}

export function projectMenu(project: ProjectRow): MenuEntry[] {
  return [
    ...namingItems(project),
    { label: s.colour, icon: Palette, items: colourItems(project) },
    SEPARATOR,
    ...moveItems(project),
    SEPARATOR,
    ...removingItems(project),
  ];
}

/** Out of their menu, colours and moves need to say what they apply to. */
function paletteItems(project: ProjectRow): MenuItem[] {
  const labelled = (subject: string) => (item: MenuItem) => ({
    ...item,
    label: common.labelled(subject, item.label),
    icon: item.icon ?? Palette,
  });
  return [
    ...namingItems(project),
    ...removingItems(project),
    ...moveItems(project).map(labelled(project.name)),
    ...colourItems(project).map(labelled(s.projectColour)),
  ];
}

export function headingMenu({ name, headings }: ProjectRow, heading: string): MenuItem[] {
  const index = headings.indexOf(heading);
  const moveTo = (index: number) => (): void =>
    editProject(name, { action: "move_heading", heading, index });
  async function add(text: string): Promise<void> {
    const { receipt } = await call("quick_add", {
      lines: [{ text, defaults: { project: name, heading } }],
    });
    await pointToAdded(receipt);
  }
  return [
    {
      label: s.addHere,
      icon: Plus,
      run: () => askName({ title: heading, label: s.newTask, save: add }),
    },
    {
      label: common.rename,
      icon: Pencil,
      run: () =>
        askName({
          title: s.renameHeading,
          label: s.headingName,
          initial: heading,
          save: (to) => saveProject(name, { action: "rename_heading", heading, to }),
        }),
    },
    ...(index > 0 ? [{ label: s.moveUp, icon: ArrowUp, run: moveTo(index - 1) }] : []),
    ...(index < headings.length - 1
      ? [{ label: s.moveDown, icon: ArrowDown, run: moveTo(index + 1) }]
      : []),
    {
      label: s.removeHeading,
      icon: Trash2,
      run: () => editProject(name, { action: "remove_heading", heading }),
    },
  ];
}

export function projectActions(): Action[] {
  const list = currentList.get();
  const name = screen.get() === "tasks" && list.kind === "project" ? list.name : null;
  const project = cached("overview", {})?.projects.find((row) => row.name === name);
  const items = [
    { label: `${s.newProject}…`, icon: Plus, run: askNewProject },
    ...(project ? paletteItems(project) : []),
  ];
  return items.map((item) => ({ ...item, group: s.projects }));
}
