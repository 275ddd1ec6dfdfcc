import type { Task } from "../ipc/bindings";
import { dayOf, hasTime } from "../lib/days";

/**
 * A task's only date is simply the day to do it. Its due date is a deadline when a start date or a
 * work time says that it is to be done at another time.
 */
export function hasDeadline({ due, start, work_at }: Task): boolean {
  if (!due) return false;
  if (work_at && (hasTime(due) || dayOf(work_at) !== due)) return true;
  return start !== null && start < dayOf(due);
}
