import type { Overview, ProjectRow } from "../ipc/bindings";
import { cached } from "../ipc/queries";

/** Projects' names are alike whatever their case. */
export function projectNamed(
  name: string,
  overview: Overview | undefined = cached("overview", {}),
): ProjectRow | undefined {
  return overview?.projects.find((project) => project.name.toLowerCase() === name.toLowerCase());
}
