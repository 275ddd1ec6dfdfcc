import { ChevronDown, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { rememberedStore, useStore } from "../../lib/store";

type SectionId = "projects" | "archived" | "filters" | "tags";

const foldedSections = rememberedStore<SectionId[]>("sidebar-sections", ["archived"]);

interface Props {
  id: SectionId;
  title: string;
  /** A button at the end of the heading. */
  action?: ReactNode;
  children: ReactNode;
}

/** Links under a heading that folds them away. */
export function Section({ id, title, action, children }: Props): ReactNode {
  const folded = useStore(foldedSections);
  const open = !folded.includes(id);
  const toggled = open ? [...folded, id] : folded.filter((other) => other !== id);
  return (
    <>
      <div className="sidebar-heading">
        <button
          type="button"
          className="sidebar-fold"
          aria-label={title}
          title={title}
          aria-expanded={open}
          onClick={() => foldedSections.set(toggled)}
        >
          <span className="sidebar-words clip">{title}</span>
          {open ? <ChevronDown /> : <ChevronRight />}
        </button>
        {action}
      </div>
      {open && children}
    </>
  );
}
