import { ListFilter, X } from "lucide-react";
import type { ReactNode } from "react";
import { arriving } from "../../app/layout";
import { IconButton } from "../../components/Button";
import { Menu } from "../../components/Menu";
import { useCall } from "../../ipc/queries";
import { useStore } from "../../lib/store";
import { criteriaOf, type List } from "../lists";
import { refineFurther, refinement } from "../state";
import { chipsOf } from "./chips";
import { filterMenu } from "./menu";
import { savingItems } from "./saved";
import { s } from "./strings";

export function FilterMenu({ list }: { list: List }): ReactNode {
  const criteria = criteriaOf(list, useStore(refinement));
  return (
    <Menu items={filterMenu(list, criteria, useCall("overview", {}).data)}>
      <IconButton icon={ListFilter} label={s.filterAndSort} />
    </Menu>
  );
}

export function ActiveFilters({ list }: { list: List }): ReactNode {
  const narrowing = useStore(refinement);
  const { data: overview } = useCall("overview", {});
  // Search shows its words in its own field.
  const chips = chipsOf(criteriaOf(list, narrowing), overview).filter(
    ({ key }) => key !== "text" || list.kind !== "search",
  );
  const saving = savingItems(list, narrowing);
  if (chips.length === 0 && saving.length === 0) return null;
  return (
    <div className="wrap">
      {chips.map(({ key, label }) => (
        <button
          key={key}
          type="button"
          className="chip set"
          aria-label={s.removeFilter(label)}
          onClick={arriving(() => refineFurther({ [key]: null }))}
        >
          <span className="clip">{label}</span>
          <X />
        </button>
      ))}
      <div className="filter-saving">
        {saving.map(({ label, run }) => (
          <button key={label} type="button" className="chip" onClick={run}>
            {label}
          </button>
        ))}
      </div>
    </div>
  );
}
