import { ListFilter, X } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../components/Button";
import { Menu, type MenuItem } from "../components/Menu";
import { common, priorityNames, statusNames } from "../i18n/common";
import { useStore } from "../lib/store";
import { SORTS } from "./actions";
import { PRIORITIES, type Refinement, STATUSES } from "./lists";
import { refine, refinement } from "./state";
import { s, sortNames } from "./strings";

/** Each choice of the menu. Choosing one that is on turns it off. */
function choicesOf(current: Refinement): (MenuItem | string)[] {
  function toggle<Key extends keyof Refinement>(
    label: string,
    key: Key,
    value: Refinement[Key],
  ): MenuItem {
    const checked = current[key] === value;
    return {
      label,
      checked,
      run: () => refine({ ...current, [key]: checked ? undefined : value }),
    };
  }
  return [
    s.priority,
    ...PRIORITIES.map((priority) =>
      toggle(common.withPriority(priorityNames[priority]), "priority", priority),
    ),
    s.status,
    ...STATUSES.map((status) => toggle(statusNames[status], "status", status)),
    toggle(s.overdue, "overdue", true),
    s.sort,
    ...SORTS.map((sort) => toggle(sortNames[sort], "sort", sort)),
  ];
}

export function FilterMenu(): ReactNode {
  return (
    <Menu items={choicesOf(useStore(refinement))}>
      <IconButton icon={ListFilter} label={s.filterAndSort} />
    </Menu>
  );
}

export function ActiveFilters(): ReactNode {
  const active = choicesOf(useStore(refinement))
    .filter((choice) => typeof choice !== "string")
    .filter((choice) => choice.checked);
  if (active.length === 0) return null;
  return (
    <div className="wrap">
      {active.map(({ label, run }) => (
        <button
          key={label}
          type="button"
          className="chip set"
          aria-label={s.removeFilter(label)}
          onClick={run}
        >
          {label}
          <X />
        </button>
      ))}
    </div>
  );
}
