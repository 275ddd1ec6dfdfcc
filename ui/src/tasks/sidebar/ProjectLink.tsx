import type { KeyboardEvent, ReactNode } from "react";
import { contextMenu } from "../../components/ContextMenu";
import { common } from "../../i18n/common";
import type { ProjectRow } from "../../ipc/bindings";
import { chordOf } from "../../lib/keys";
import { dragProject, stepProject } from "../projectOrder";
import { projectMenu } from "../projects";
import { selection } from "../state";
import { ListLink } from "./ListLink";

const STEPS: Record<string, -1 | 1> = { "Alt+ArrowUp": -1, "Alt+ArrowDown": 1 };

export function ProjectLink({ project }: { project: ProjectRow }): ReactNode {
  const { name, open, colour, archived } = project;
  const menu = contextMenu(common.optionsFor(name), () => projectMenu(project));

  function onKeyDown(event: KeyboardEvent): void {
    menu.onKeyDown(event);
    const step = STEPS[chordOf(event.nativeEvent)];
    // While tasks are selected, these keys move them.
    if (!step || archived || selection.get().size > 0) return;
    event.preventDefault();
    stepProject(name, step);
  }

  return (
    <ListLink
      list={{ kind: "project", name }}
      count={open}
      data-project-colour={colour}
      data-movable={archived ? undefined : name}
      onContextMenu={menu.onContextMenu}
      onKeyDown={onKeyDown}
      onPointerDown={archived ? undefined : (press) => dragProject(press, name)}
    />
  );
}
