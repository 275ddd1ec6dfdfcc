/** What a task starts with, so that it belongs in the list that it was added in. */

import type { Criteria, TaskFields, View } from "../ipc/bindings";
import { addDays } from "../lib/days";
import { criteriaOf, filterOf, type List, type Refinement } from "./lists";

function dueDay({ view, due_in, due }: Criteria, today: string): string | undefined {
  const tomorrow = addDays(today, 1);
  if (due_in === "no_date") return undefined;
  if (due_in === "tomorrow") return tomorrow;
  const soonest = view === "upcoming" ? tomorrow : today;
  if (due?.from && due.from > soonest) return due.from;
  if (due?.to && due.to < soonest) return due.to;
  return due_in || due || view === "today" || view === "upcoming" ? soonest : undefined;
}

const CLOSED_TO_NEW_TASKS: View[] = ["waiting", "done"];

/** Null where tasks cannot be added. */
export function defaultsOf(list: List, today: string, narrowing: Refinement): TaskFields | null {
  if (list.kind === "search" || list.kind === "filter") return null;
  const criteria = { ...filterOf(list), ...criteriaOf(list, narrowing) };
  const { view, project, tag, priority } = criteria;
  if (view && CLOSED_TO_NEW_TASKS.includes(view)) return null;
  const due = dueDay(criteria, today);
  return {
    ...(project && { project }),
    ...(tag && { tags: [tag] }),
    ...(priority && { priority }),
    ...(due && { due }),
    ...(view === "someday" && !due && { someday: true }),
  };
}
