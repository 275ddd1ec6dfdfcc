import { X } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../components/Button";
import { common } from "../i18n/common";
import { useStore } from "../lib/store";
import { selectionActions } from "./actions";
import { select, selection } from "./state";
import { s } from "./strings";

export function BulkBar(): ReactNode {
  const { size } = useStore(selection);
  if (size < 2) return null;
  return (
    <div className="bulk-bar" role="toolbar" aria-label={s.selectedTasks}>
      <strong className="grow clip">{common.selected(size)}</strong>
      {selectionActions().map(
        ({ label, icon, chords, inBar, run }) =>
          inBar &&
          icon && (
            <IconButton key={label} icon={icon} label={label} chord={chords?.[0]} onClick={run} />
          ),
      )}
      <IconButton icon={X} label={s.clearSelection} chord="Escape" onClick={() => select(null)} />
    </div>
  );
}
