import { ArrowDownUp, Plus, Search } from "lucide-react";
import type { Action } from "../app/actions";
import { arriving, showScreen, wantedFocus } from "../app/layout";
import { common } from "../i18n/common";
import { today } from "../i18n/environment";
import { cached } from "../ipc/queries";
import { commandsFor, type TaskCommand } from "./commands";
import { defaultsOf } from "./defaults";
import { isListShowing } from "./list/cursor";
import { selectedTasks } from "./list/menu";
import { criteriaOf, iconOf, type List, titleOf, VIEWS, viewList } from "./lists";
import { canAddWith } from "./projects";
import { currentList, refineFurther, refinement, showList } from "./state";
import { s, sortNames } from "./strings";

export const SORTS = ["priority", "due", "newest"] as const;
/** Waiting is not always in the sidebar, so it has no number. */
const NUMBERED_VIEWS = VIEWS.filter((view) => view !== "waiting");

export function startSearch(): void {
  if (currentList.get().kind !== "search") showList({ kind: "search" });
  showScreen("tasks");
  wantedFocus.set("search");
}

function startAdding(): void {
  const defaults = defaultsOf(currentList.get(), today(), refinement.get());
  if (!canAddWith(defaults)) showList(viewList("inbox"));
  showScreen("tasks");
  wantedFocus.set("quick-add");
}

export function listActions(): Action[] {
  const overview = cached("overview", {});
  const goTo = (list: List, chords: string[] = []): Action => ({
    group: common.goTo,
    label: titleOf(list),
    icon: iconOf(list),
    chords,
    run: arriving(() => showList(list)),
  });
  return [
    { group: s.tasks, label: s.newTask, icon: Plus, chords: ["N", "Mod+N"], run: startAdding },
    { group: s.tasks, label: s.search, icon: Search, chords: ["/", "Mod+F"], run: startSearch },
    ...NUMBERED_VIEWS.map((view, index) => goTo(viewList(view), [`Mod+${index + 1}`])),
    goTo(viewList("waiting")),
    ...(overview?.projects ?? []).map(({ name }) => goTo({ kind: "project", name })),
    ...(overview?.tags ?? []).map(({ name }) => goTo({ kind: "tag", name })),
    ...[undefined, ...SORTS].map(
      (sort): Action => ({
        group: s.sort,
        label: sortNames[sort ?? "usual"],
        icon: ArrowDownUp,
        disabled: !isListShowing() || criteriaOf(currentList.get(), refinement.get()).sort === sort,
        run: () => refineFurther({ sort }),
      }),
    ),
  ];
}

export function selectionActions(): (Action & TaskCommand)[] {
  const subject = selectedTasks();
  return Object.values(commandsFor(subject)).map((command) => ({
    ...command,
    group: s.selectedTasks,
    disabled: command.disabled || subject.ids.length === 0 || !isListShowing(),
  }));
}
