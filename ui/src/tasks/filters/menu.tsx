/** The choices of the Filter and sort menu. Choosing one that is on turns it off. */

import {
  ArrowDownUp,
  AtSign,
  Calendar,
  CircleDashed,
  Flag,
  Hash,
  Inbox,
  Layers,
  TextSearch,
} from "lucide-react";
import { lazy } from "react";
import { showOverlay } from "../../components/Dialog";
import { type MenuEntry, type MenuItem, SEPARATOR } from "../../components/Menu";
import { askName } from "../../components/prompts";
import { common, priorityNames } from "../../i18n/common";
import type { Criteria, DueIn, Overview } from "../../ipc/bindings";
import { SORTS } from "../actions";
import { filterOf, type List, PRIORITIES, STATUSES, VIEWS } from "../lists";
import { ProjectMark } from "../ProjectMark";
import { refineFurther } from "../state";
import { sortNames, s as taskStrings, viewNames } from "../strings";
import { statusLabel } from "./chips";
import { dueNames, s } from "./strings";

const DaysDialog = lazy(() => import("./DaysDialog"));

/** One choice of date takes the place of any other. */
const ANY_DATE: Criteria = { overdue: null, due_in: null, due: null };

function toggle<Key extends keyof Criteria>(
  current: Criteria,
  label: string,
  key: Key,
  value: Criteria[Key],
): MenuItem {
  const checked = JSON.stringify(current[key]) === JSON.stringify(value);
  const replaced = key in ANY_DATE ? ANY_DATE : {};
  return {
    label,
    checked,
    run: () => refineFurther({ ...replaced, [key]: checked ? null : value }),
  };
}

function dateItems(current: Criteria): MenuEntry[] {
  const ranges = Object.keys(dueNames) as DueIn[];
  return [
    toggle(current, taskStrings.overdue, "overdue", true),
    ...ranges.map((range) => toggle(current, dueNames[range], "due_in", range)),
    SEPARATOR,
    {
      label: `${s.chooseDates}…`,
      checked: Boolean(current.due),
      run: () =>
        showOverlay(
          <DaysDialog
            initial={current.due ?? { from: null, to: null }}
            onApply={(due) => refineFurther({ ...ANY_DATE, due })}
          />,
        ),
    },
  ];
}

function askWords({ text }: Criteria): void {
  askName({
    title: s.containsWords,
    label: s.words,
    initial: text ?? "",
    save: async (words) => refineFurther({ text: words }),
  });
}

/** It leaves out what the list itself has settled, such as the project in a project's list. */
export function filterMenu(list: List, current: Criteria, overview?: Overview): MenuEntry[] {
  const own = filterOf(list);
  const projects = (overview?.projects ?? [])
    .filter(({ archived }) => !archived)
    .map(({ name }) => ({
      ...toggle(current, name, "project", name),
      mark: <ProjectMark name={name} />,
    }));
  const tags = (overview?.tags ?? []).map(({ name }) => toggle(current, name, "tag", name));
  const views = VIEWS.map((view) => toggle(current, viewNames[view], "view", view));
  const priorities = PRIORITIES.map((priority) =>
    toggle(current, common.withPriority(priorityNames[priority]), "priority", priority),
  );
  const statuses = [...STATUSES.map((status) => [status]), STATUSES].map((chosen) =>
    toggle(current, statusLabel(chosen), "statuses", chosen),
  );
  const sorts = SORTS.map((sort) => toggle(current, sortNames[sort], "sort", sort));
  const hasProjects = own.project === undefined && own.view !== "inbox" && projects.length > 0;
  const entries: (MenuEntry | false)[] = [
    list.kind === "saved" && { label: s.list, icon: Layers, items: views },
    hasProjects && {
      label: s.project,
      icon: Hash,
      items: [
        ...projects,
        SEPARATOR,
        { ...toggle(current, s.noProject, "project", ""), icon: Inbox },
      ],
    },
    own.tag === undefined && tags.length > 0 && { label: s.tag, icon: AtSign, items: tags },
    { label: s.dueDate, icon: Calendar, items: dateItems(current) },
    { label: s.priority, icon: Flag, items: priorities },
    { label: s.status, icon: CircleDashed, items: statuses },
    list.kind !== "search" && {
      label: `${s.containsWords}…`,
      icon: TextSearch,
      run: () => askWords(current),
    },
    SEPARATOR,
    { label: taskStrings.sort, icon: ArrowDownUp, items: sorts },
  ];
  return entries.filter((entry) => entry !== false);
}
