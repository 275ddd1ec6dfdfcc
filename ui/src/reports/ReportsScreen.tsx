import { keepPreviousData, useMutation } from "@tanstack/react-query";
import { Bookmark, PenLine } from "lucide-react";
import type { ReactNode } from "react";
import { ScreenHeader } from "../app/ScreenHeader";
import { Button, IconButton } from "../components/Button";
import { askName } from "../components/prompts";
import { FailureNotice, Pending } from "../components/States";
import { announce } from "../history/actions";
import { today } from "../i18n/environment";
import type { Report, SavedReport } from "../ipc/bindings";
import { call } from "../ipc/call";
import { useCall } from "../ipc/queries";
import { createStore, useStore } from "../lib/store";
import { useHasModel } from "../models/useHasModel";
import { openReport } from "./actions";
import { type Document, ExportButton, Summary } from "./parts";
import { RangeBar } from "./RangeBar";
import { ReportView } from "./ReportView";
import { daysOf, labelOf, type Range, rangeAround } from "./range";
import { Saved, Shelf } from "./Saved";
import { s } from "./strings";
import "./reports.css";

// These outlive the screen, so that Back from a list of tasks returns to the same report.
const chosenRange = createStore<Range | null>(null);
/** A summary is shown only beside the very numbers that it was written from. */
const lastSummary = createStore<{ of: string; text: string } | null>(null);

const LATEST_FROM_ROUTINES = 3;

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

export default function ReportsScreen(): ReactNode {
  const { data: saved = [] } = useCall("saved_reports", {});
  const id = useStore(openReport);
  const open = saved.find((entry) => entry.id === id);
  return open ? <Saved saved={open} /> : <Live saved={saved} />;
}
