import type { ReactNode } from "react";
import { common } from "../i18n/common";
import { whenLabel } from "../i18n/dates";
import type { ImportOutcome, TwinChoice } from "../ipc/bindings";
import { s } from "./strings";

interface TwinsProps {
  outcome: ImportOutcome;
  chosen: TwinChoice | undefined;
  onChange: (chosen: TwinChoice | undefined) => void;
}

/** The file's tasks that seem to be here already. Each is left out unless it is ticked. */
export function Twins({ outcome: { twins, more_twins }, chosen, onChange }: TwinsProps): ReactNode {
  if (twins.length === 0) return null;
  const ticked = new Set(chosen === "all" ? twins.map((twin) => twin.row) : chosen?.rows);

  function toggle(row: number): void {
    const rows = new Set(ticked);
    if (!rows.delete(row)) rows.add(row);
    onChange({ rows: [...rows] });
  }

  return (
    <section>
      <header className="import-heading">
        <h3 className="grow">{s.twins}</h3>
        <button
          type="button"
          className="link"
          onClick={() => onChange(chosen === "all" ? undefined : "all")}
        >
          {chosen === "all" ? s.tickNone : s.tickAll}
        </button>
      </header>
      <p className="muted small">{s.twinsHint}</p>
      <ul className="import-list" aria-label={s.twins}>
        {twins.map(({ row, title, project, due }) => (
          <li key={row}>
            <label className="import-twin grow">
              <input type="checkbox" checked={ticked.has(row)} onChange={() => toggle(row)} />
              <span className="clip">{title}</span>
            </label>
            <span className="muted clip">{project}</span>
            {due && <span>{whenLabel(due)}</span>}
          </li>
        ))}
        {more_twins > 0 && <li className="muted">{common.more(more_twins)}</li>}
      </ul>
    </section>
  );
}
