import { useEffect } from "react";
import { toastFailure } from "../components/toasts";
import { call } from "../ipc/call";
import { useCall } from "../ipc/queries";
import { filterOf, type List, type Refinement, viewList } from "./lists";
import { currentList, refinement, setList } from "./state";

/** A filter on a deleted project stays, so that the list does not widen unasked. */
function followInFilter(_old: string, present: string | null): void {
  if (present) refinement.set({ ...refinement.get(), project: present });
}

function followInList(old: string, present: string | null): void {
  const list = currentList.get();
  if (list.kind === "project") {
    if (present) currentList.set({ kind: "project", name: present });
    else setList(viewList("inbox"));
  } else if (list.kind === "filter" && present) {
    // The title of a report's list begins with the project that it counts.
    const title = list.title.startsWith(old) ? present + list.title.slice(old.length) : list.title;
    currentList.set({ ...list, title, filter: { ...list.filter, project: present } });
  }
}

/** Keeps the open project, or the one that the list is filtered by, through a rename or its Undo. */
export function useProjectName(list: List, narrowing: Refinement): void {
  useRenaming(filterOf(list).project, followInList);
  useRenaming(narrowing.project, followInFilter);
}

function useRenaming(name: string | null | undefined, follow: typeof followInList): void {
  const { data: overview, isFetching } = useCall("overview", {});
  const isGone = overview?.projects.every((project) => project.name !== name) && !isFetching;
  useEffect(() => {
    if (!name || !isGone) return;
    let isWanted = true;
    call("present_project_name", { name })
      .then((present) => isWanted && follow(name, present))
      .catch(toastFailure);
    return () => {
      isWanted = false;
    };
  }, [name, isGone, follow]);
}
