import { Hand, LoaderCircle, Pencil, Play, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { showChat, stopReply } from "../chat/actions";
import { Button, IconButton } from "../components/Button";
import { showOverlay } from "../components/Dialog";
import { Switch } from "../components/Fields";
import { askToDelete } from "../components/prompts";
import { FailureNotice } from "../components/States";
import { toastFailure } from "../components/toasts";
import { common } from "../i18n/common";
import { localWhen, whenLabel } from "../i18n/dates";
import { saySchedule } from "../i18n/strings";
import type { Routine, RoutineDraft, RoutineRun } from "../ipc/bindings";
import { call } from "../ipc/call";
import { useCall } from "../ipc/queries";
import { showReport } from "../reports/actions";
import { RoutineDialog } from "./RoutineDialog";
import { s } from "./strings";

function Link({ onClick, children }: { onClick: () => void; children: string }): ReactNode {
  return (
    <button type="button" className="link" onClick={onClick}>
      {children}
    </button>
  );
}

/** `explained` says that the routine's own notice already gives the reason for its failure. */
function LastRun({ run, explained }: { run: RoutineRun; explained: boolean }): ReactNode {
  const { chat, started, state, error, report } = run;
  const waiting = useCall("questions", {}).data?.some((question) => question.chat === chat);
  const when = whenLabel(localWhen(started));
  const steps = <Link onClick={() => showChat(chat)}>{s.showRun}</Link>;
  if (waiting) {
    return (
      <div className="notice routine-waiting" role="status">
        <Hand />
        <span className="grow">{s.waiting}</span>
        <Button onClick={() => stopReply(chat)}>{s.stop}</Button>
        <Button look="primary" onClick={() => showChat(chat)}>
          {s.answer}
        </Button>
      </div>
    );
  }
  if (state === "running") {
    return (
      <p className="routine-run muted small" role="status">
        <span className="inline">
          <LoaderCircle className="spin" />
          {s.running}
        </span>
        {steps}
        <Link onClick={() => stopReply(chat)}>{s.stop}</Link>
      </p>
    );
  }
  const ending = error ? s.failed : state === "stopped" ? s.stopped : s.ran;
  return (
    <>
      <p className="routine-run muted small">
        {ending(when)}
        {report && <Link onClick={() => showReport(report)}>{s.showReport}</Link>}
        {steps}
      </p>
      {error && !explained && <FailureNotice failure={error} />}
    </>
  );
}

interface RowProps {
  name: string;
  detail: string;
  on: boolean;
  onSwitch: (on: boolean) => Promise<unknown>;
  controls: ReactNode;
  children?: ReactNode;
}

function Row({ name, detail, on, onSwitch, controls, children }: RowProps): ReactNode {
  return (
    <li className="entry routine" aria-label={name}>
      <div className="inline">
        <div className="grow">
          <h3 className={on ? "clip" : "clip muted"}>{name}</h3>
          <p className="muted small">{detail}</p>
        </div>
        <div className="routine-controls">{controls}</div>
        <Switch
          label={common.enable(name)}
          on={on}
          onChange={(on) => onSwitch(on).catch(toastFailure)}
        />
      </div>
      {children}
    </li>
  );
}

export function RoutineEntry({ routine }: { routine: Routine }): ReactNode {
  const { id, name, enabled, timing, last, problem } = routine;
  const next = timing.next ? s.next(whenLabel(timing.next)) : enabled ? s.ended : s.off;
  return (
    <Row
      name={name}
      detail={`${saySchedule(timing.words)} · ${next}`}
      on={enabled}
      onSwitch={(enabled) => call("enable_routine", { id, enabled })}
      controls={
        <>
          <IconButton
            icon={Play}
            label={s.runNow(name)}
            disabled={last?.state === "running"}
            onClick={() => call("run_routine", { id }).catch(toastFailure)}
          />
          <IconButton
            icon={Pencil}
            label={common.editNamed(name)}
            onClick={() => showOverlay(<RoutineDialog draft={routine} saved={routine} />)}
          />
          <IconButton
            icon={Trash2}
            label={common.deleteNamed(name)}
            onClick={() =>
              askToDelete(common.askDelete(name), s.deleteBody, () =>
                call("delete_routine", { id }),
              )
            }
          />
        </>
      }
    >
      {last && <LastRun run={last} explained={last.error?.code === problem?.code} />}
      {problem && <FailureNotice failure={problem} />}
    </Row>
  );
}

export function SuggestedEntry({ draft }: { draft: RoutineDraft }): ReactNode {
  const timing = useCall("read_schedule", { words: draft.schedule }).data;
  return (
    <Row
      name={draft.name}
      detail={timing ? saySchedule(timing.words) : draft.schedule}
      on={false}
      onSwitch={() => call("save_routine", { id: null, draft })}
      controls={
        <IconButton
          icon={Pencil}
          label={common.editNamed(draft.name)}
          onClick={() => showOverlay(<RoutineDialog draft={draft} />)}
        />
      }
    />
  );
}
