import { keepPreviousData, useMutation } from "@tanstack/react-query";
import { ArrowLeft, Bookmark, MessageSquare, PenLine, Trash2, Upload } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ScreenHeader } from "../app/ScreenHeader";
import { showChat } from "../chat/actions";
import { Button, IconButton } from "../components/Button";
import Markdown from "../components/Markdown";
import { askName } from "../components/prompts";
import { FailureNotice, Pending } from "../components/States";
import { toast, toastFailure } from "../components/toasts";
import { announce } from "../history/actions";
import { localWhen, shortDate, whenLabel } from "../i18n/dates";
import { today } from "../i18n/environment";
import type { Report, SavedReport } from "../ipc/bindings";
import { call, shell } from "../ipc/call";
import { useCall } from "../ipc/queries";
import { createStore, useStore } from "../lib/store";
import { useHasModel } from "../models/useHasModel";
import { written } from "../tasks/changes";
import { openReport } from "./actions";
import { RangeBar } from "./RangeBar";
import { ReportView } from "./ReportView";
import { daysOf, labelOf, type Range, rangeAround } from "./range";
import { s } from "./strings";
import "./reports.css";

// These outlive the screen, so that Back from a list of tasks returns to the same report.
const chosenRange = createStore<Range | null>(null);
/** A summary is shown only beside the very numbers that it was written from. */
const lastSummary = createStore<{ of: string; text: string } | null>(null);

const LATEST_FROM_ROUTINES = 3;

type Document = Pick<SavedReport, "title" | "report" | "summary">;

function ExportButton({ title, report, summary }: Document): ReactNode {
  async function save(): Promise<void> {
    const path = await shell.chooseSavePath(`${title.replace(/[\\/:*?"<>|]/g, "-")}.md`);
    if (!path) return;
    await call("export_report", { title, report, summary, path });
    toast({ slot: "export", message: s.exported, detail: path });
  }
  return <IconButton icon={Upload} label={s.export} onClick={() => save().catch(toastFailure)} />;
}

function Summary({ text }: { text: string }): ReactNode {
  return (
    <section className="report-summary" aria-label={s.summary}>
      <Markdown text={text} />
    </section>
  );
}

function SummaryButton({ report }: { report: Report }): ReactNode {
  const writing = useMutation({
    mutationFn: async () =>
      lastSummary.set({
        of: JSON.stringify(report),
        text: await call("summarise_report", { report }),
      }),
  });
  if (writing.error) return <FailureNotice failure={writing.error} onRetry={writing.mutate} />;
  return (
    <div>
      <Button icon={PenLine} busy={writing.isPending} onClick={() => writing.mutate()}>
        {s.summarise}
      </Button>
    </div>
  );
}

function askToSave({ title, report, summary }: Document & { report: Report }): void {
  askName({
    title: s.save,
    label: s.name,
    initial: title,
    save: async (title) =>
      announce((await call("save_report", { title, report, summary })).receipt),
  });
}

function DeleteButton({ saved: { id, title } }: { saved: SavedReport }): ReactNode {
  return (
    <IconButton
      icon={Trash2}
      label={s.delete(title)}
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

function Shelf({ title, saved, first = saved.length }: ShelfProps): ReactNode {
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
            onClick={() => openReport.set(entry.id)}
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

function Live({ saved }: { saved: SavedReport[] }): ReactNode {
  const range = useStore(chosenRange) ?? rangeAround("week", today());
  const request = useCall("report", { days: daysOf(range) }, { placeholderData: keepPreviousData });
  const last = useStore(lastSummary);
  const hasModel = useHasModel();
  const report = request.data;
  const summary = last && last.of === JSON.stringify(report) ? last.text : null;
  const current = report && { title: labelOf(report.days), report, summary };
  return (
    <>
      <ScreenHeader title={s.reports}>
        {current && (
          <IconButton icon={Bookmark} label={s.save} onClick={() => askToSave(current)} />
        )}
        {current && <ExportButton {...current} />}
      </ScreenHeader>
      <div className="column report report-shelf">
        <Shelf
          title={s.fromRoutines}
          saved={saved.filter(({ chat }) => chat)}
          first={LATEST_FROM_ROUTINES}
        />
      </div>
      <RangeBar range={range} onChange={chosenRange.set} />
      <div className="screen-body">
        <div className="column report">
          {report ? (
            <ReportView report={report}>
              {summary ? (
                <Summary text={summary} />
              ) : (
                hasModel && report.total > 0 && <SummaryButton report={report} />
              )}
            </ReportView>
          ) : (
            <Pending query={request} />
          )}
          <Shelf title={s.saved} saved={saved.filter(({ chat }) => !chat)} />
        </div>
      </div>
    </>
  );
}

function FromRoutine({ saved: { title, summary, chat } }: { saved: SavedReport }): ReactNode {
  const run = useCall("chats", {}).data?.find(({ id }) => id === chat);
  return (
    <>
      <article aria-label={title}>
        <Markdown text={summary ?? ""} />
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

function Saved({ saved }: { saved: SavedReport }): ReactNode {
  return (
    <>
      <ScreenHeader
        title={saved.title}
        detail={savedOn(saved)}
        lead={<IconButton icon={ArrowLeft} label={s.back} onClick={() => openReport.set(null)} />}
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

export default function ReportsScreen(): ReactNode {
  const { data: saved = [] } = useCall("saved_reports", {});
  const id = useStore(openReport);
  const open = saved.find((entry) => entry.id === id);
  return open ? <Saved saved={open} /> : <Live saved={saved} />;
}
