import "./receipt.css";
import { useMutation } from "@tanstack/react-query";
import {
  ArrowUpRight,
  Check,
  type LucideIcon,
  Pencil,
  Plus,
  Redo2,
  RotateCcw,
  Trash2,
  Undo2,
} from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "../components/Button";
import { toastFailure, whileWaiting } from "../components/toasts";
import { openFile } from "../files/actions";
import { describeKept } from "../history/actions";
import { verbOf } from "../history/describe";
import { s as history } from "../history/strings";
import { common } from "../i18n/common";
import { whenLabel } from "../i18n/dates";
import { say } from "../i18n/strings";
import type { Action, Call, Change, Receipt } from "../ipc/bindings";
import { call } from "../ipc/call";
import { openTask } from "../tasks/reveal";
import { toolName } from "../tools/names";
import { fieldName } from "./names";
import { s } from "./strings";

const FIRST_SHOWN = 5;
const ICONS: Record<Action, LucideIcon> = {
  added: Plus,
  edited: Pencil,
  completed: Check,
  reopened: RotateCcw,
  deleted: Trash2,
};

function Times({ count }: { count: number }): ReactNode {
  return count > 1 && <span className="muted small">×{count}</span>;
}

function ChangeLine({ change }: { change: Change }): ReactNode {
  const { action, kind, undone, fields, due } = change;
  const Icon = ICONS[action];
  const exists = action !== (undone ? "added" : "deleted");
  const open = { task: openTask, file: openFile, project: null, report: null }[kind];
  const dated = due && (action === "added" || fields.includes("due")) ? [whenLabel(due)] : [];
  const edited =
    action === "edited" && kind !== "file"
      ? fields.filter((field) => field !== "due" || !due).map(fieldName)
      : [];
  return (
    <li className="inline" data-undone={undone}>
      <Icon className="receipt-icon" />
      <span className="muted">{verbOf(change)}</span>
      {exists && open ? (
        <button type="button" className="clip receipt-title" onClick={() => open(change.id)}>
          {change.title}
        </button>
      ) : (
        <span className="clip receipt-title">{change.title}</span>
      )}
      <span className="muted small clip receipt-detail">{common.list([...dated, ...edited])}</span>
    </li>
  );
}

/** What a call, or those that it made, may have changed beyond the journal's reach. */
function outsideLines({ tool, outcome }: Call): string[] {
  if (!outcome?.irreversible) return [];
  const inner = outcome.inner.filter(({ irreversible }) => irreversible);
  if (inner.length > 0) return inner.map(({ line }) => say(line));
  if (!outcome.error) return [say(outcome.line)];
  // A call that failed may still have acted, so it is named instead of its error.
  return [[outcome.source, toolName(tool)].filter(Boolean).join(" · ")];
}

/** What a turn really wrote, from the journal. `children` are the turn's own buttons. */
export function ReceiptCard({
  receipt: { batch, count, changes, undone },
  calls,
  aboutMemory,
  children,
}: {
  receipt: Receipt;
  calls: Call[];
  /** Whether the turn offered to save or forget a memory, which the journal does not show. */
  aboutMemory: boolean;
  children: ReactNode;
}): ReactNode {
  const [all, setAll] = useState(false);
  const reversing = useMutation({
    mutationFn: () =>
      whileWaiting(
        undone ? history.redoing : history.undoing,
        call(undone ? "redo" : "undo", { batch }),
      ),
    onError: toastFailure,
  });
  const shown = all ? changes : changes.slice(0, FIRST_SHOWN);
  const outside = calls.flatMap(outsideLines);
  const kept = describeKept(reversing.data?.kept ?? []);
  const summary = [
    count > 0 && (undone ? s.undone : history.changes(count)),
    outside.length > 0 && s.outsideActions(outside.length),
  ]
    .filter(Boolean)
    .join(" · ");
  return (
    <section className={summary ? "receipt" : undefined} aria-label={s.receipt}>
      {summary && (
        <ul className="receipt-lines">
          {shown.map((change) => (
            <ChangeLine key={change.kind + change.id} change={change} />
          ))}
          {count > shown.length && (
            <li className="small">
              <button type="button" className="muted" disabled={all} onClick={() => setAll(true)}>
                {common.more(count - shown.length)}
              </button>
            </li>
          )}
          {[...new Set(outside)].map((line) => (
            <li key={line} className="inline">
              <ArrowUpRight className="warning" />
              <span className="clip receipt-title" title={line}>
                {line}
              </span>
              <Times count={outside.filter((other) => other === line).length} />
              <span className="muted small receipt-detail">{s.notUndoable}</span>
            </li>
          ))}
          {kept && (
            <li className="small" role="status">
              {kept}
            </li>
          )}
        </ul>
      )}
      <footer className="turn-footer">
        <span className="muted small grow">
          {summary || (aboutMemory ? s.noTaskChanged : history.nothingChanged)}
        </span>
        {count > 0 && (
          <Button
            look="quiet"
            icon={undone ? Redo2 : Undo2}
            onClick={() => reversing.isPending || reversing.mutate()}
          >
            {undone ? common.redo : common.undo}
          </Button>
        )}
        {children}
      </footer>
    </section>
  );
}
