/** A list's filters in words, for the chips above it and for the assistant. */

import { common, priorityNames, statusNames } from "../../i18n/common";
import { shortDate } from "../../i18n/dates";
import type { Criteria, Days, Overview, Status } from "../../ipc/bindings";
import { STATUSES } from "../lists";
import { projectNamed } from "../overview";
import { sortNames, s as taskStrings, viewNames } from "../strings";
import { dueNames, s } from "./strings";

export interface Chip {
  key: keyof Criteria;
  label: string;
}

function projectLabel(name: string, overview: Overview | undefined): string {
  if (name === "") return s.noProject;
  const project = projectNamed(name, overview);
  if (overview && !project) return s.deleted(`#${name}`);
  return project?.archived ? s.archived(`#${name}`) : `#${name}`;
}

function daysLabel({ from, to }: Days): string {
  if (from === null) return to === null ? s.anyDate : s.dueBy(shortDate(to));
  if (to === null) return s.dueFrom(shortDate(from));
  return from === to ? common.dueOn(shortDate(from)) : s.dueBetween(shortDate(from), shortDate(to));
}

export function statusLabel(statuses: Status[]): string {
  if (statuses.length === STATUSES.length) return s.anyStatus;
  return common.list(statuses.map((status) => statusNames[status]));
}

export function chipsOf(criteria: Criteria, overview: Overview | undefined): Chip[] {
  const { view, project, tag, overdue, due_in, due, priority, statuses, text, sort } = criteria;
  const labels: [keyof Criteria, string | false | null | undefined][] = [
    ["view", view && view !== "all" && viewNames[view]],
    ["project", typeof project === "string" && projectLabel(project, overview)],
    ["tag", tag && `@${tag}`],
    ["overdue", overdue && taskStrings.overdue],
    ["due_in", due_in && dueNames[due_in]],
    ["due", due && daysLabel(due)],
    ["priority", priority && common.withPriority(priorityNames[priority])],
    ["statuses", statuses && statusLabel(statuses)],
    ["text", text && s.contains(text)],
    ["sort", sort && sort !== "manual" && sortNames[sort]],
  ];
  return labels.flatMap(([key, label]) => (label ? [{ key, label }] : []));
}
