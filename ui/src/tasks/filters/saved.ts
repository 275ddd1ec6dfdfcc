/** Saving a filter under a name, and what can be done to it afterwards. */

import { Bookmark, BookmarkPlus, ListFilter, Pencil, RotateCcw, Trash2 } from "lucide-react";
import type { Action } from "../../app/actions";
import { arriving, screen, wantedFocus } from "../../app/layout";
import type { MenuItem } from "../../components/Menu";
import { askName } from "../../components/prompts";
import { toastFailure } from "../../components/toasts";
import { announce } from "../../history/actions";
import { common } from "../../i18n/common";
import type { Criteria, FilterId, SavedFilter } from "../../ipc/bindings";
import { call } from "../../ipc/call";
import { cached, refresh } from "../../ipc/queries";
import { written } from "../changes";
import { criteriaOf, differ, filterOf, isNarrowed, type List, type Refinement } from "../lists";
import { currentList, refine, refinement, showList } from "../state";
import { s } from "./strings";

async function save(id: FilterId | null, name: string, criteria: Criteria): Promise<SavedFilter> {
  const { value, receipt } = await call("save_filter", { id, name, criteria });
  announce(receipt);
  await refresh("overview");
  return value;
}

async function saveAndShow(id: FilterId | null, name: string, criteria: Criteria): Promise<void> {
  showList({ kind: "saved", saved: await save(id, name, criteria) });
  // The button that was pressed is gone.
  wantedFocus.set("title");
}

function askToSave(label: string, criteria: Criteria): MenuItem {
  return {
    label: `${label}…`,
    icon: BookmarkPlus,
    run: () =>
      askName({
        title: s.saveFilter,
        label: s.filterName,
        save: (name) => saveAndShow(null, name, criteria),
      }),
  };
}

/** What can be done with the filters that the user has put on a list. */
export function savingItems(list: List, narrowing: Refinement): MenuItem[] {
  const criteria = { ...filterOf(list), ...criteriaOf(list, narrowing) };
  // A report's list has conditions that a saved filter has no place for.
  if (list.kind === "filter") return [];
  if (list.kind !== "saved")
    return isNarrowed(narrowing) ? [askToSave(s.saveFilter, criteria)] : [];
  if (!differ(criteria, criteriaOf(list, {}))) return [];
  const { id, name } = list.saved;
  return [
    { label: s.reset, icon: RotateCcw, run: arriving(() => refine({})) },
    askToSave(s.saveAsNew, criteria),
    {
      label: s.saveChanges,
      icon: Bookmark,
      run: () => saveAndShow(id, name, criteria).catch(toastFailure),
    },
  ];
}

/** The filter may have changed while its new name was being typed. */
async function rename(id: FilterId, name: string): Promise<void> {
  const { filters } = await call("overview", {});
  await save(id, name, filters.find(({ filter }) => filter.id === id)?.filter ?? {});
}

export function savedFilterMenu({ id, name }: SavedFilter): MenuItem[] {
  return [
    {
      label: `${s.renameFilter}…`,
      icon: Pencil,
      run: () =>
        askName({
          title: s.renameFilter,
          label: s.filterName,
          initial: name,
          save: (to) => rename(id, to),
        }),
    },
    { label: s.deleteFilter, icon: Trash2, run: () => written(call("delete_filter", { id })) },
  ];
}

export function filterActions(): Action[] {
  const links = (cached("overview", {})?.filters ?? []).map(({ filter: saved }) => ({
    group: common.goTo,
    label: saved.name,
    icon: ListFilter,
    run: arriving(() => showList({ kind: "saved", saved })),
  }));
  if (screen.get() !== "tasks") return links;
  const list = currentList.get();
  const items = [
    ...savingItems(list, refinement.get()),
    ...(list.kind === "saved" ? savedFilterMenu(list.saved) : []),
  ];
  return [...links, ...items.map((item) => ({ ...item, group: s.savedFilters }))];
}
