import type { ReactNode } from "react";
import { common, priorityNames } from "../i18n/common";
import type { Priority } from "../ipc/bindings";
import { priorityIcons } from "./priorities";

/** Medium is what every task starts with, so it has no mark. */
export function PriorityMark({ priority }: { priority: Priority }): ReactNode {
  if (priority === "medium") return null;
  const Icon = priorityIcons[priority];
  const label = common.withPriority(priorityNames[priority]);
  return (
    <span role="img" aria-label={label} title={label} className="priority-mark">
      <Icon />
    </span>
  );
}
