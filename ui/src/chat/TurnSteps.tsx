import { Fragment, type ReactNode } from "react";
import { Speaker } from "../agents/Holder";
import type { Step, Turn } from "../ipc/bindings";
import { CallCard } from "./CallCard";
import { Notice, Reasoning, Reply } from "./Steps";

interface Props {
  turn: Turn;
  /** Whether it is the chat's last. */
  latest?: boolean;
  /** Whether its receipt is shown too, and stands in for the calls that it lists. */
  hasReceipt?: boolean;
  /** For each step, the agent to name above it. */
  speakers?: (string | null)[];
}

export function TurnSteps({ turn, latest = false, hasReceipt, speakers }: Props): ReactNode {
  const tasks = turn.steps.flatMap((step) => (step.kind === "call" && step.outcome?.tasks) || []);
  function view(step: Step): ReactNode {
    switch (step.kind) {
      case "reasoning":
        return (
          <Reasoning
            text={step.text}
            live={turn.state === "running" && step === turn.steps.at(-1)}
          />
        );
      case "notice":
        return <Notice text={step.text} />;
      case "text":
        return <Reply text={step.text} tasks={tasks} />;
      case "call":
        if (hasReceipt && step.in_receipt) return null;
        return <CallCard call={step} turn={turn} latest={latest} />;
    }
  }
  return turn.steps.map((step, index) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: steps are only ever appended
    <Fragment key={index}>
      {speakers?.[index] && <Speaker name={speakers[index]} />}
      {view(step)}
    </Fragment>
  ));
}
