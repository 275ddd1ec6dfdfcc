import { Fragment, type ReactNode } from "react";
import { AgentRow } from "../agents/AgentRow";
import { Speaker } from "../agents/Holder";
import type { Step, Turn } from "../ipc/bindings";
import { workflowOf } from "../tools/names";
import { WorkflowRow } from "../workflows/WorkflowRow";
import { CallLine, Notice, Reasoning, Reply } from "./Steps";

interface Props {
  turn: Turn;
  /** Whether it is the chat's last. */
  latest?: boolean;
  /** For each step, the agent to name above it. */
  speakers?: (string | null)[];
}

export function TurnSteps({ turn, latest = false, speakers }: Props): ReactNode {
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
      case "call": {
        if (workflowOf(step.tool)) return <WorkflowRow call={step} turn={turn} />;
        const agents = step.children.map((id) => <AgentRow key={id} id={id} />);
        if (step.tool === "delegate" && agents.length > 0) return agents;
        return (
          <>
            <CallLine call={step} turn={turn} latest={latest} />
            {agents}
          </>
        );
      }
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
