import type { ReactNode } from "react";
import { AgentRow } from "../agents/AgentRow";
import { s as agents } from "../agents/strings";
import { useTitle } from "../definitions/useTitle";
import type { Call, Turn } from "../ipc/bindings";
import { WorkflowRow } from "../workflows/WorkflowRow";
import { Checklist } from "./Checklist";
import { ServerArguments } from "./ServerArguments";
import { CallLine, ValueResult } from "./Steps";

interface Props {
  call: Call;
  turn: Turn;
  /** Whether its turn is the chat's last. */
  latest: boolean;
}

/** A call, shown as its tool asks. The compiler refuses a kind of card that has no case here. */
export function CallCard(props: Props): ReactNode {
  const { call, turn } = props;
  const { card } = call;
  switch (card.kind) {
    case "line":
    case "change":
    case "routine":
    case "undo":
    case "memory":
      return <CallLine {...props} />;
    case "handoff":
      return <Handoff {...props} agent={card.agent} />;
    case "server":
      return <CallLine {...props} given={<ServerArguments given={call.arguments} />} />;
    case "checklist":
      return <CallLine {...props} given={<Checklist steps={card.steps} />} />;
    case "value":
      return (
        <>
          <CallLine {...props} Result={ValueResult} />
          <Agents call={call} />
        </>
      );
    case "delegation":
      return call.children.length > 0 ? <Agents call={call} /> : <CallLine {...props} />;
    case "workflow":
      return <WorkflowRow call={call} turn={turn} />;
    default:
      return card satisfies never;
  }
}

function Handoff({ agent, ...props }: Props & { agent: string }): ReactNode {
  const title = useTitle("agent", agent);
  const isPassed = props.call.outcome?.error === null;
  return <CallLine {...props} ended={isPassed ? agents.passedTo(title) : undefined} />;
}

function Agents({ call }: { call: Call }): ReactNode {
  return call.children.map((id) => <AgentRow key={id} id={id} />);
}
