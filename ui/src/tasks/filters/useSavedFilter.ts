import { useEffect } from "react";
import { useCall } from "../../ipc/queries";
import { differ, type List, viewList } from "../lists";
import { currentList, setList } from "../state";

/** Keeps an open saved filter as it is stored, through a rename, an Undo or its deletion. */
export function useSavedFilter(list: List): void {
  const { data: overview, isFetching } = useCall("overview", {});
  useEffect(() => {
    if (list.kind !== "saved" || !overview || isFetching) return;
    const saved = overview.filters.find(({ filter }) => filter.id === list.saved.id)?.filter;
    if (!saved) setList(viewList("inbox"));
    else if (differ(saved, list.saved)) currentList.set({ kind: "saved", saved });
  }, [list, overview, isFetching]);
}
