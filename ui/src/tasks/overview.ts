import type { Overview, ProjectRow } from "../ipc/bindings";
import { cached } from "../ipc/queries";

/** As in the core, only the letters A to Z are alike whatever their case. */
function folded(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
}

export function projectNamed(
  name: string,
  overview: Overview | undefined = cached("overview", {}),
): ProjectRow | undefined {
  const wanted = folded(name);
  return overview?.projects.find((project) => folded(project.name) === wanted);
}
