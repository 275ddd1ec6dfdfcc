import { Bot, CircleAlert, Clock, LoaderCircle } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useAwaited } from "../chat/awaited";
import { doing } from "../chat/doing";
import { Job } from "../chat/Job";
import { s as chat } from "../chat/strings";
import { TurnSteps } from "../chat/TurnSteps";
import { FailureNotice } from "../components/States";
import { useTitle } from "../definitions/useTitle";
import type { Turn, TurnId } from "../ipc/bindings";
import { useCall } from "../ipc/queries";
import { callName, lineOf } from "../tools/names";
import { s } from "./strings";
import "./agents.css";

function progressOf({ steps }: Turn): string {
  const open = steps.find((step) => step.kind === "call" && !step.outcome);
  const step = open ?? steps.at(-1);
  switch (step?.kind) {
    case undefined:
      return s.starting;
    case "call":
      return step.outcome
        ? lineOf(step.tool, step.outcome.line)
        : step.progress?.message || doing(step);
    case "text":
      return s.writing;
    default:
      return chat.thinking;
  }
}

function useStatus(turn: Turn): [icon: ReactNode, line: string] {
  const calls = turn.steps.filter((step) => step.kind === "call");
  const awaited = calls.find(useAwaited(turn));
  if (awaited)
    return [<Clock key="mark" className="warning" />, chat.awaitingApproval(callName(awaited))];
  if (turn.state === "running")
    return [<LoaderCircle key="mark" className="spin" />, progressOf(turn)];
  if (turn.state === "done")
    return [<Bot key="mark" className="step-done" />, s.finished(calls.length)];
  if (turn.state === "stopped") return [<Bot key="mark" />, chat.stopped];
  return [<CircleAlert key="mark" className="danger" />, s.unfinished];
}

function Row({ turn }: { turn: Turn }): ReactNode {
  const [open, setOpen] = useState(false);
  const [icon, status] = useStatus(turn);
  const name = useTitle("agent", turn.agent ?? "");
  return (
    <Job
      label={s.agent(name)}
      icon={icon}
      name={name}
      about={turn.message}
      status={status}
      open={open}
      onToggle={setOpen}
    >
      <blockquote className="job-task prose" aria-label={s.task}>
        {turn.message}
      </blockquote>
      <TurnSteps turn={turn} />
      {turn.state === "failed" && turn.error && <FailureNotice failure={turn.error} />}
    </Job>
  );
}

export function AgentRow({ id }: { id: TurnId }): ReactNode {
  const turn = useCall("turn", { id });
  if (turn.error) return <FailureNotice failure={turn.error} onRetry={turn.refetch} />;
  return turn.data ? <Row turn={turn.data} /> : <div className="job job-head" />;
}
