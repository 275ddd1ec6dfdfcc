import { useEffect } from "react";
import { toastFailure } from "../components/toasts";
import { call } from "../ipc/call";
import { useCall } from "../ipc/queries";
import { type List, type Refinement, viewList } from "./lists";
import { currentList, refinement, setList } from "./state";

/** A filter on a deleted project stays, so that the list does not widen unasked. */
function follow(present: string | null): void {
  if (currentList.get().kind !== "project") {
    if (present) refinement.set({ ...refinement.get(), project: present });
  } else if (present) currentList.set({ kind: "project", name: present });
  else setList(viewList("inbox"));
}

/** Keeps the open project, or the one that the list is filtered by, through a rename or its Undo. */
export function useProjectName(list: List, narrowing: Refinement): void {
  const { data: overview, isFetching } = useCall("overview", {});
  const name = list.kind === "project" ? list.name : narrowing.project;
  const isGone = overview?.projects.every((project) => project.name !== name) && !isFetching;
  useEffect(() => {
    if (!name || !isGone) return;
    let isWanted = true;
    call("present_project_name", { name })
      .then((present) => isWanted && follow(present))
      .catch(toastFailure);
    return () => {
      isWanted = false;
    };
  }, [name, isGone]);
}
