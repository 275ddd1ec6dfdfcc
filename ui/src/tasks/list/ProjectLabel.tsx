import type { ReactNode } from "react";
import { ProjectMark } from "../ProjectMark";

/** A row's last column. It is there even when empty, so that the dates before it line up. */
export function ProjectLabel({ name }: { name: string | null }): ReactNode {
  return (
    <span className="task-project">
      {name && <ProjectMark name={name} />}
      <span className="clip">{name}</span>
    </span>
  );
}
