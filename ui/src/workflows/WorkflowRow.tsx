import {
  Circle,
  CircleAlert,
  CircleCheck,
  CircleDashed,
  CircleMinus,
  CircleQuestionMark,
  Clock,
  CornerDownRight,
  LoaderCircle,
  type LucideIcon,
  Undo2,
  Workflow,
} from "lucide-react";
import { type ReactNode, useState } from "react";
import { AgentRow } from "../agents/AgentRow";
import { Job } from "../chat/Job";
import { Reply } from "../chat/Steps";
import { currentChat } from "../chat/state";
import { s as chat } from "../chat/strings";
import { useTitle } from "../definitions/useTitle";
import { say } from "../i18n/strings";
import type { Call, StepState, Turn, WorkflowRun, WorkflowStep } from "../ipc/bindings";
import { useCall } from "../ipc/queries";
import { toolName } from "../tools/names";
import { s, stateNames } from "./strings";
import { Unfinished } from "./Unfinished";
import "./workflows.css";

/** Each state's mark, and whether the mark is plain enough to need no word beside it. */
const MARKS: Record<StepState, [icon: LucideIcon, className: string, plain?: true]> = {
  waiting: [Circle, "muted", true],
  running: [LoaderCircle, "spin", true],
  done: [CircleCheck, "step-done", true],
  planned: [CircleDashed, "muted", true],
  skipped: [CircleMinus, "muted"],
  not_run: [CircleMinus, "muted"],
  failed: [CircleAlert, "danger"],
  recovered: [CornerDownRight, "step-done"],
  unknown: [CircleQuestionMark, "warning"],
  compensated: [Undo2, "warning"],
};

function StepLine({ step, asking }: { step: WorkflowStep; asking: boolean }): ReactNode {
  const { title, state, line, irreversible } = step;
  const [Mark, className, plain] =
    asking && state === "running" ? [Clock, "warning", true] : MARKS[state];
  const ahead = state === "waiting" || state === "planned";
  const note = plain ? irreversible && ahead && chat.notUndoable : stateNames[state];
  return (
    <li data-state={state}>
      <Mark className={className} role="img" aria-label={stateNames[state]} />
      <span>{say(title)}</span>
      <span className="muted small">{note}</span>
      {line && <span className="muted small prose run-line">{say(line)}</span>}
    </li>
  );
}

function statusOf(
  { outcome }: Call,
  run: WorkflowRun | undefined,
  asking: boolean,
): [ReactNode, string] {
  if (outcome?.error?.code === "denied") return [<Workflow key="mark" />, s.declined];
  if (outcome?.error) return [<CircleAlert key="mark" className="danger" />, s.unfinished];
  if (outcome)
    return [<Workflow key="mark" className="step-done" />, run?.dry_run ? s.plan : s.finished];
  if (asking) return [<Clock key="mark" className="warning" />, s.waiting];
  const steps = run?.steps ?? [];
  const past = steps.filter(({ state }) => state !== "waiting" && state !== "running");
  return [
    <LoaderCircle key="mark" className="spin" />,
    run ? s.progress(past.length, steps.length) : chat.working,
  ];
}

/** A workflow's run. It stays open unless all went well. */
export function WorkflowRow({ call, turn }: { call: Call; turn: Turn }): ReactNode {
  const { outcome, children } = call;
  const run = useCall("workflow_runs", { turn: turn.id }).data?.find((run) => run.call === call.id);
  const name = run?.workflow ?? toolName(call.tool);
  const title = useTitle("workflow", name);
  const questions = useCall("questions", {}, { enabled: !outcome }).data ?? [];
  const asking =
    !outcome &&
    questions.some(
      ({ chat, asker }) =>
        chat === currentChat.get() && asker.kind === "workflow" && asker.name === name,
    );
  const [chosen, setChosen] = useState<boolean | null>(null);
  const [icon, status] = statusOf(call, run, asking);
  // A workflow speaks in the turn's own reply, and one that the user started fails as the turn.
  const result = outcome?.text?.trim() ?? "";
  const said = turn.steps.some((step) => step.kind === "text" && step.text.includes(result));
  // With no reply to carry the result, this is the only place where it can be read.
  const isUnsaid = result !== "" && !said && turn.error !== null;
  const open = chosen ?? (!outcome || outcome.error !== null || run?.dry_run === true || isUnsaid);
  const failure = outcome?.error?.message.en === turn.error?.message.en ? null : outcome?.error;
  return (
    <Job
      label={s.workflow(title)}
      icon={icon}
      name={title}
      status={status}
      open={open}
      onToggle={setChosen}
    >
      {(run || failure) && (
        <>
          <ol className="run-steps" hidden={!run}>
            {run?.steps.map((step) => (
              <StepLine key={step.id} step={step} asking={asking} />
            ))}
          </ol>
          {children.map((id) => (
            <AgentRow key={id} id={id} />
          ))}
          {failure && <Unfinished failure={failure} />}
          {outcome?.text && !said && !outcome.error && (
            <Reply text={outcome.text} tasks={outcome.tasks} />
          )}
        </>
      )}
    </Job>
  );
}
