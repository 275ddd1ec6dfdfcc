import { ArrowLeft, MessageSquare, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { arriving } from "../app/layout";
import { ScreenHeader } from "../app/ScreenHeader";
import { showChat } from "../chat/actions";
import { Button, IconButton } from "../components/Button";
import Markdown from "../components/Markdown";
import { common } from "../i18n/common";
import { localWhen, shortDate, whenLabel } from "../i18n/dates";
import { restyleDates } from "../i18n/restyle";
import type { SavedReport } from "../ipc/bindings";
import { call } from "../ipc/call";
import { useCall } from "../ipc/queries";
import { written } from "../tasks/changes";
import { openReport } from "./actions";
import { ExportButton, Summary } from "./parts";
import { ReportView } from "./ReportView";
import { labelOf } from "./range";
import { s } from "./strings";

function DeleteButton({ saved: { id, title } }: { saved: SavedReport }): ReactNode {
  return (
    <IconButton
      icon={Trash2}
      label={common.deleteNamed(title)}
      onClick={() => written(call("delete_report", { id }))}
    />
  );
}

function savedOn({ created, chat }: SavedReport): string {
  return chat ? whenLabel(localWhen(created)) : s.savedOn(shortDate(localWhen(created)));
}

interface ShelfProps {
  title: string;
  saved: SavedReport[];
  /** How many are listed until the user asks for all. */
  first?: number;
}

export function Shelf({ title, saved, first = saved.length }: ShelfProps): ReactNode {
  const [all, setAll] = useState(false);
  if (saved.length === 0) return null;
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      {saved.slice(0, all ? undefined : first).map((entry) => (
        <div key={entry.id} className="inline">
          <button
            type="button"
            className="report-line grow"
            onClick={arriving(() => openReport.set(entry.id))}
          >
            <span className="grow clip">{entry.title}</span>
            <span className="muted small">{savedOn(entry)}</span>
          </button>
          <DeleteButton saved={entry} />
        </div>
      ))}
      {saved.length > first && (
        <button type="button" className="link small" onClick={() => setAll(!all)}>
          {all ? s.fewer : s.earlier(saved.length - first)}
        </button>
      )}
    </section>
  );
}

function FromRoutine({ saved: { title, summary, chat } }: { saved: SavedReport }): ReactNode {
  const run = useCall("chats", {}).data?.find(({ id }) => id === chat);
  return (
    <>
      <article aria-label={title}>
        <Markdown text={restyleDates(summary ?? "")} />
      </article>
      {run && (
        <div>
          <Button icon={MessageSquare} onClick={() => showChat(run.id)}>
            {s.continue}
          </Button>
        </div>
      )}
    </>
  );
}

export function Saved({ saved }: { saved: SavedReport }): ReactNode {
  return (
    <>
      <ScreenHeader
        title={saved.title}
        detail={savedOn(saved)}
        lead={
          <IconButton
            icon={ArrowLeft}
            label={s.back}
            onClick={arriving(() => openReport.set(null))}
          />
        }
      >
        <ExportButton {...saved} />
        <DeleteButton saved={saved} />
      </ScreenHeader>
      <div className="screen-body">
        <div className="column report">
          {saved.report ? (
            <>
              <p className="muted">
                {labelOf(saved.report.days)} · {s.savedNote}
              </p>
              <ReportView report={saved.report}>
                {saved.summary && <Summary text={saved.summary} />}
              </ReportView>
            </>
          ) : (
            <FromRoutine saved={saved} />
          )}
        </div>
      </div>
    </>
  );
}
