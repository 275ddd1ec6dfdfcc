import { Hash } from "lucide-react";
import type { ReactNode } from "react";
import { useCall } from "../ipc/queries";
import { projectNamed } from "./overview";

/** A project's sign, in its colour. It always stands beside the project's name. */
export function ProjectMark({ name }: { name: string }): ReactNode {
  const { data: overview } = useCall("overview", {});
  return (
    <Hash className="project-mark" data-project-colour={projectNamed(name, overview)?.colour} />
  );
}
