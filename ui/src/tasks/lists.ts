/** The lists that tasks are seen in, and what each means as a query and as a place to put a task. */

import {
  Archive,
  AtSign,
  CalendarDays,
  CircleCheck,
  Hash,
  Hourglass,
  Inbox,
  Layers,
  ListFilter,
  type LucideIcon,
  Search,
  Sun,
} from "lucide-react";
import type {
  Criteria,
  Priority,
  SavedFilter,
  Status,
  Task,
  TaskFilter,
  TaskQuery,
  View,
} from "../ipc/bindings";
import { dayOf } from "../lib/days";
import { s, viewNames } from "./strings";

export type List =
  | { kind: "view"; view: View }
  | { kind: "project"; name: string }
  | { kind: "tag"; name: string }
  | { kind: "search" }
  | { kind: "saved"; saved: SavedFilter }
  /** The tasks behind a number on another screen. */
  | { kind: "filter"; title: string; filter: TaskFilter; from: string };

/** How the user has narrowed and ordered the open list. Null takes away what a saved filter has. */
export type Refinement = Criteria;

type Chosen = { [Key in keyof Criteria]?: NonNullable<Criteria[Key]> };

export const VIEWS: View[] = ["inbox", "today", "upcoming", "someday", "waiting", "all", "done"];
export const PRIORITIES: Priority[] = ["high", "medium", "low"];
export const STATUSES: Status[] = ["open", "doing", "done", "cancelled"];

const ICONS = {
  inbox: Inbox,
  today: Sun,
  upcoming: CalendarDays,
  someday: Archive,
  waiting: Hourglass,
  all: Layers,
  done: CircleCheck,
  project: Hash,
  tag: AtSign,
  search: Search,
  filter: ListFilter,
};

export function viewList(view: View): List {
  return { kind: "view", view };
}

/** The view's name, or the kind of any other list. */
export function typeOf(list: List): keyof typeof ICONS {
  if (list.kind === "saved") return "filter";
  return list.kind === "view" ? list.view : list.kind;
}

export function keyOf(list: List): string {
  return list.kind === "saved" ? `saved ${list.saved.id}` : JSON.stringify(list);
}

export function iconOf(list: List): LucideIcon {
  return ICONS[typeOf(list)];
}

export function titleOf(list: List): string {
  if (list.kind === "view") return viewNames[list.view];
  if (list.kind === "search") return s.search;
  if (list.kind === "saved") return list.saved.name;
  return list.kind === "filter" ? list.title : list.name;
}

export function isClosed(task: Task): boolean {
  return task.status === "done" || task.status === "cancelled";
}

/** An empty project is not blank: it stands for tasks with no project. */
function withoutBlanks(criteria: Criteria): Chosen {
  const entries = Object.entries({ ...criteria, text: criteria.text?.trim() || null });
  return Object.fromEntries(entries.filter(([, value]) => value !== null && value !== undefined));
}

/** The filters on a list that the user can see and take away. */
export function criteriaOf(list: List, refinement: Refinement): Chosen {
  if (list.kind !== "saved") return withoutBlanks(refinement);
  const { id: _id, name: _name, ...saved } = list.saved;
  return withoutBlanks({ ...saved, ...refinement });
}

export function differ(one: Criteria, other: Criteria): boolean {
  const keys = Object.keys({ ...one, ...other }) as (keyof Criteria)[];
  return keys.some((key) => JSON.stringify(one[key]) !== JSON.stringify(other[key]));
}

export function isNarrowed(refinement: Refinement): boolean {
  return Object.keys(withoutBlanks(refinement)).some((key) => key !== "sort");
}

/** Search shows no tasks until it is given something to look for. */
export function isBlankSearch(list: List, refinement: Refinement): boolean {
  return list.kind === "search" && !isNarrowed(refinement);
}

/** Whether subtasks are shown under their parents, rather than as rows of their own. */
export function nests(list: List, refinement: Refinement): boolean {
  return ["inbox", "someday", "all", "project"].includes(typeOf(list)) && !isNarrowed(refinement);
}

/** Tasks that match words come best first, and overdue ones oldest first. */
export function isOrderedByHand(list: List, refinement: Refinement): boolean {
  const { sort, text, overdue } = withoutBlanks(refinement);
  return !sort && !text && !overdue && !["done", "search", "filter"].includes(typeOf(list));
}

/** What makes a list the list that it is, before any filters. */
export function filterOf(list: List): TaskFilter {
  switch (list.kind) {
    case "view":
      return { view: list.view };
    case "project":
      return { project: list.name };
    case "tag":
      return { tag: list.name };
    case "search":
      return { statuses: STATUSES };
    case "saved":
      return {};
    case "filter":
      return list.filter;
  }
}

export function queryOf(list: List, refinement: Refinement = {}): TaskQuery {
  const { sort, ...conditions } = criteriaOf(list, refinement);
  const filter: TaskFilter = {
    ...filterOf(list),
    ...conditions,
    ...(nests(list, refinement) && { top_level: true }),
  };
  const grouped = ["today", "upcoming", "waiting", "done", "project"].includes(typeOf(list));
  return { filter, sort, grouped };
}

/** The lists likely to show a task, the most natural first. */
export function homesOf(task: Task, today: string): List[] {
  if (isClosed(task)) return [viewList("done")];
  const days = [task.due, task.start, task.work_at].filter((day) => day !== null);
  const homes: List[] = task.project ? [{ kind: "project", name: task.project }] : [];
  if (days.some((day) => dayOf(day) > today)) homes.push(viewList("upcoming"));
  if (days.length > 0) homes.push(viewList("today"));
  return [...homes, viewList(task.someday ? "someday" : "inbox"), viewList("all")];
}
