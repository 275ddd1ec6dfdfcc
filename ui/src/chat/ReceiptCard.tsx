import "./receipt.css";
import { useMutation } from "@tanstack/react-query";
import {
  ArrowUpRight,
  Check,
  ChevronDown,
  ChevronRight,
  type LucideIcon,
  Pencil,
  Plus,
  Redo2,
  RotateCcw,
  Trash2,
  Undo2,
} from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, IconButton } from "../components/Button";
import { toastFailure, whileWaiting } from "../components/toasts";
import { openFile } from "../files/actions";
import { describeKept } from "../history/actions";
import { verbOf, withoutOldNames } from "../history/describe";
import { s as history } from "../history/strings";
import { common } from "../i18n/common";
import { whenLabel } from "../i18n/dates";
import type { Action, Call, Change, Receipt } from "../ipc/bindings";
import { call } from "../ipc/call";
import { openTask } from "../tasks/reveal";
import { ChangedValues, wordsOf } from "./ChangedValues";
import { fieldName } from "./names";
import { outsideLines } from "./outside";
import { s } from "./strings";

const FIRST_SHOWN = 5;
const TIME_FIELDS = ["work_at", "minutes"];
const ICONS: Record<Action, LucideIcon> = {
  added: Plus,
  edited: Pencil,
  completed: Check,
  reopened: RotateCcw,
  deleted: Trash2,
  settled: Check,
};

function Times({ count }: { count: number }): ReactNode {
  return count > 1 && <span className="muted small">×{count}</span>;
}

function ChangeLine({ change }: { change: Change }): ReactNode {
  const { action, kind, undone, fields, values, due, renamed_from } = change;
  const Icon = renamed_from ? Pencil : ICONS[action];
  const exists = action !== (undone ? "added" : "deleted");
  const open = {
    task: openTask,
    file: openFile,
    project: null,
    filter: null,
    report: null,
    conflict: null,
  }[kind];
  const dated = due && action === "added" ? [whenLabel(due)] : [];
  const isNew = action === "added";
  // A new task's place fits beside its title, but its work time would push its deadline out.
  const below = isNew ? values.filter(({ field }) => TIME_FIELDS.includes(field)) : values;
  const placed = values
    .filter((value) => !below.includes(value))
    .map(({ field, after }) =>
      field === "waiting_for" ? s.waitingFor(wordsOf(after)) : wordsOf(after),
    );
  const sort = isNew && kind === "project" ? [s.newProject] : [];
  const edited =
    action === "edited" && kind !== "file" && values.length === 0 ? fields.map(fieldName) : [];
  return (
    <li data-undone={undone}>
      <div className="inline">
        <Icon className="receipt-icon" />
        <span className="muted">{verbOf(change)}</span>
        {exists && open ? (
          <button type="button" className="clip receipt-title" onClick={() => open(change.id)}>
            {change.title}
          </button>
        ) : (
          <span className="clip receipt-title">{change.title}</span>
        )}
        <span className="muted small clip receipt-detail">
          {renamed_from
            ? history.was(renamed_from)
            : common.list([...sort, ...placed, ...dated, ...edited])}
        </span>
      </div>
      {below.length > 0 && <ChangedValues values={below} />}
    </li>
  );
}

function standing({ count, undone, undone_count, expired }: Receipt, shown: number): string {
  if (expired) return s.expired;
  if (count === 0) return "";
  if (undone) return s.undone;
  return undone_count > 0 ? s.partlyUndone(undone_count, count) : history.changes(shown);
}

/** What a turn or a sync really wrote, from the journal. `children` are the turn's own buttons. */
export function ReceiptCard({
  receipt,
  calls = [],
  growing,
  ifEmpty = history.nothingChanged,
  details = [],
  children,
}: {
  receipt: Receipt;
  calls?: Call[];
  /** Whether its turn is still running, so that there is nothing to sum up or undo yet. */
  growing?: boolean;
  /** What it says if it lists nothing. */
  ifEmpty?: string;
  /** The calls that made its changes. */
  details?: ReactNode[];
  children?: ReactNode;
}): ReactNode {
  const [all, setAll] = useState(false);
  const [detailed, setDetailed] = useState(false);
  const reversing = useMutation({
    mutationFn: (way: "undo" | "redo") =>
      whileWaiting(history[`${way}ing`], call(way, { batch: receipt.batch })),
    onError: toastFailure,
  });
  const changes = withoutOldNames(receipt.changes);
  const count = receipt.count - (receipt.changes.length - changes.length);
  const shown = all ? changes : changes.slice(0, FIRST_SHOWN);
  const outside = calls.flatMap(outsideLines);
  const kept = describeKept(receipt.kept);
  const summary = [standing(receipt, count), outside.length > 0 && s.outsideActions(outside.length)]
    .filter(Boolean)
    .join(" · ");
  const hasLines = count + outside.length > 0;
  const ways = [
    ...(receipt.undone_count > 0 ? (["redo"] as const) : []),
    ...(receipt.undone_count < receipt.count ? (["undo"] as const) : []),
  ];
  return (
    <section className={hasLines ? "receipt" : undefined} aria-label={s.receipt}>
      {hasLines && (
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
      {!growing && (
        <footer className="turn-footer">
          <span className="muted small">{summary || ifEmpty}</span>
          {details.length > 0 && (
            <IconButton
              icon={detailed ? ChevronDown : ChevronRight}
              label={s.details}
              aria-expanded={detailed}
              onClick={() => setDetailed(!detailed)}
            />
          )}
          <span className="grow" />
          {ways.map((way, index) => (
            <Button
              // biome-ignore lint/suspicious/noArrayIndexKey: Undo keeps the focus as it turns into Redo
              key={index}
              look="quiet"
              icon={way === "redo" ? Redo2 : Undo2}
              onClick={() => reversing.isPending || reversing.mutate(way)}
            >
              {common[way]}
            </Button>
          ))}
          {children}
        </footer>
      )}
      {detailed && <div className="receipt-calls">{details}</div>}
    </section>
  );
}
