import { keepPreviousData, useMutation } from "@tanstack/react-query";
import { LoaderCircle } from "lucide-react";
import { type ReactNode, useState } from "react";
import { CalendarOffer } from "../calendars/CalendarOffer";
import { Button } from "../components/Button";
import { closeOverlay, Dialog } from "../components/Dialog";
import { Field, Select } from "../components/Fields";
import { FailureNotice } from "../components/States";
import { toast, whileWaiting } from "../components/toasts";
import { nameOf } from "../files/paths";
import { CHANGE_SLOT, reverse } from "../history/actions";
import { common } from "../i18n/common";
import { whenLabel } from "../i18n/dates";
import { say } from "../i18n/strings";
import type { DateOrder, Format, ImportOutcome, Problem, TwinChoice } from "../ipc/bindings";
import { call } from "../ipc/call";
import { useCall } from "../ipc/queries";
import { showSettings } from "../settings/actions";
import { isClosed, viewList } from "../tasks/lists";
import { showList } from "../tasks/state";
import { EXPORTS } from "./actions";
import { formatNames, s } from "./strings";
import { Twins } from "./Twins";
import "./exchange.css";

const FORMATS: Format[] = [...EXPORTS.map(([format]) => format), "taskwarrior"];
const PROBLEMS_AT_ONCE = 200;

function finish({ imported, receipt }: ImportOutcome): void {
  closeOverlay();
  showList(viewList("all"));
  toast({
    slot: CHANGE_SLOT,
    message: s.imported(imported),
    actions: receipt.batch
      ? [{ label: common.undo, run: () => reverse("undo", receipt.batch) }]
      : [],
  });
}

function isAllEvents({ imported, duplicates, skipped, events }: ImportOutcome): boolean {
  return events > 0 && imported + duplicates + skipped.length === events;
}

function showCalendars(): void {
  closeOverlay();
  showSettings("calendars");
}

function Problems({ title, problems }: { title: string; problems: Problem[] }): ReactNode {
  const [limit, setLimit] = useState(PROBLEMS_AT_ONCE);
  if (problems.length === 0) return null;
  return (
    <section>
      <h3>{title}</h3>
      <ul className="import-list" aria-label={title}>
        {problems.slice(0, limit).map(({ line, reason }) => (
          <li key={`${line} ${reason.en}`}>
            <span className="import-line muted">{common.line(line)}</span>
            <span className="grow">{say(reason)}</span>
          </li>
        ))}
        {problems.length > limit && (
          <li>
            <button
              type="button"
              className="link"
              onClick={() => setLimit(limit + PROBLEMS_AT_ONCE)}
            >
              {s.showMore(problems.length - limit)}
            </button>
          </li>
        )}
      </ul>
    </section>
  );
}

function Preview({
  outcome: { imported, skipped, warnings, sample },
  children,
}: {
  outcome: ImportOutcome;
  children: ReactNode;
}): ReactNode {
  return (
    <>
      <section>
        <h3>{s.toAdd(imported)}</h3>
        {sample.length > 0 && (
          <ul className="import-list" aria-label={s.toAdd(imported)}>
            {sample.map((task) => (
              <li key={task.id + task.uid}>
                <span className="grow clip">
                  {isClosed(task) ? <s>{task.title}</s> : task.title}
                </span>
                <span className="muted clip">
                  {[task.project, task.heading].filter(Boolean).join(" › ")}
                </span>
                {task.due && <span>{whenLabel(task.due)}</span>}
              </li>
            ))}
            {imported > sample.length && (
              <li className="muted">{common.more(imported - sample.length)}</li>
            )}
          </ul>
        )}
      </section>
      {children}
      <Problems title={s.skipped(skipped.length)} problems={skipped} />
      <Problems title={common.warnings(warnings.length)} problems={warnings} />
    </>
  );
}

export default function ImportDialog({ path }: { path: string }): ReactNode {
  const [format, setFormat] = useState<Format>();
  const [date_order, setDateOrder] = useState<DateOrder>();
  const [add_twins, setAddTwins] = useState<TwinChoice>();
  const request = { path, format, date_order, add_twins };
  const preview = useCall(
    "import_tasks",
    { request: { ...request, dry_run: true } },
    { gcTime: 0, placeholderData: keepPreviousData },
  );
  const importing = useMutation({
    mutationFn: () =>
      whileWaiting(s.importing, call("import_tasks", { request: { ...request, dry_run: false } })),
    onSuccess: finish,
  });
  const failure = importing.error ?? preview.error;
  const count = preview.data?.imported ?? 0;
  const events = preview.data?.events ?? 0;
  const hasOnlyEvents = preview.data !== undefined && isAllEvents(preview.data);
  const formats = FORMATS.map((option): [Format, string] => [option, formatNames[option]]);
  return (
    <Dialog title={`${s.importTitle} · ${nameOf(path)}`} shape="wide">
      <Field label={s.readAs}>
        {(id) => (
          <Select<Format | "">
            id={id}
            value={format ?? preview.data?.format ?? ""}
            options={[["", s.detect], ...formats]}
            onChange={(chosen) => {
              setFormat(chosen || undefined);
              setAddTwins(undefined);
            }}
          />
        )}
      </Field>
      {preview.isPending && (
        <p className="inline muted" role="status">
          <LoaderCircle className="spin" />
          {s.reading}
        </p>
      )}
      {events > 0 && (
        <CalendarOffer
          path={path}
          events={events}
          alone={hasOnlyEvents}
          onAdded={() => hasOnlyEvents && showCalendars()}
        />
      )}
      {preview.data && !hasOnlyEvents && (
        <Preview outcome={preview.data}>
          <Twins outcome={preview.data} chosen={add_twins} onChange={setAddTwins} />
        </Preview>
      )}
      {failure && (
        <FailureNotice failure={failure}>
          {failure.code === "ambiguous_dates" && (
            <>
              <Button onClick={() => setDateOrder("month_first")}>{s.monthFirst}</Button>
              <Button onClick={() => setDateOrder("day_first")}>{s.dayFirst}</Button>
            </>
          )}
        </FailureNotice>
      )}
      <footer>
        <Button disabled={importing.isPending} onClick={closeOverlay}>
          {common.cancel}
        </Button>
        {!hasOnlyEvents && (
          <Button
            look="primary"
            disabled={count === 0 || preview.isPlaceholderData}
            busy={importing.isPending}
            onClick={() => importing.mutate()}
          >
            {importing.isPending ? s.importing : s.confirm(count)}
          </Button>
        )}
      </footer>
    </Dialog>
  );
}
