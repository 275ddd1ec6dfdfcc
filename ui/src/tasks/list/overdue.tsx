import { showOverlay } from "../../components/Dialog";
import { queryOf, typeOf } from "../lists";
import { Reschedule } from "../pickers/Reschedule";
import { currentList, refinement } from "../state";
import { shown } from "./rows";

/** Whether a group of the open list is Today's Overdue, which is never ordered by hand. */
export function isOverdueGroup(key: string): boolean {
  return typeOf(currentList.get()) === "today" && key === "overdue";
}

export function hasOverdueGroup(): boolean {
  return shown.get()?.slice.groups.some(({ key }) => isOverdueGroup(key)) ?? false;
}

/** Offers a new day for all that is overdue in the open list, as it is filtered. */
export function showReschedule(under: Element): void {
  const { filter } = queryOf(currentList.get(), refinement.get());
  // A finished task keeps its old date, even when the filter shows it.
  const statuses = filter.statuses?.filter((status) => status === "open" || status === "doing");
  showOverlay(
    <Reschedule
      filter={{ ...filter, statuses, overdue: true }}
      anchor={under.getBoundingClientRect()}
    />,
  );
}
