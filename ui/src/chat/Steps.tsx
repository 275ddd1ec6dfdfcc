import {
  Ban,
  Check,
  ChevronRight,
  CircleAlert,
  Clock,
  FileX,
  Info,
  Lightbulb,
  LoaderCircle,
} from "lucide-react";
import { type ComponentType, lazy, type ReactNode, Suspense } from "react";
import { Verbatim } from "../components/Verbatim";
import { restyleDates } from "../i18n/restyle";
import { say } from "../i18n/strings";
import { showWholeResult } from "../inspector/actions";
import { s as inspector } from "../inspector/strings";
import type { Call, Outcome, TaskLink, Turn } from "../ipc/bindings";
import { openTask } from "../tasks/reveal";
import { LongerLimit } from "../tools/LongerLimit";
import { callName } from "../tools/names";
import { useAwaited } from "./awaited";
import { doing, endedLine } from "./doing";
import { Facts } from "./Facts";
import { s } from "./strings";

/** A longer list of the files that a search skipped starts folded. */
const FEW_UNREAD = 3;

const Markdown = lazy(() => import("../components/Markdown"));

export function Reply({ text, tasks }: { text: string; tasks: TaskLink[] }): ReactNode {
  const shown = restyleDates(text);
  return (
    <Suspense fallback={<p>{shown}</p>}>
      <Markdown text={shown} tasks={tasks} />
    </Suspense>
  );
}

function Folded({
  icon,
  line,
  open,
  children,
}: {
  icon: ReactNode;
  line: string;
  open?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <details className="step" open={open}>
      <summary className="step-line">
        {icon}
        <span>{line}</span>
        <ChevronRight className="step-arrow" />
      </summary>
      <div className="step-details">{children}</div>
    </details>
  );
}

export function Reasoning({ text, live }: { text: string; live: boolean }): ReactNode {
  return (
    <Folded
      icon={live ? <LoaderCircle className="spin" /> : <Lightbulb />}
      line={live ? s.thinking : s.reasoning}
    >
      <p className="muted">{text.trim()}</p>
    </Folded>
  );
}

/** What the app itself told the model. */
export function Notice({ text }: { text: string }): ReactNode {
  return (
    <p className="step-line" role="note">
      <Info />
      <span className="prose">{text.trim()}</span>
    </p>
  );
}

function Ended({ outcome }: { outcome: Outcome }): ReactNode {
  if (outcome.error?.code === "denied") return <Ban />;
  return outcome.error ? <CircleAlert className="danger" /> : <Check className="step-done" />;
}

function InnerCalls({ outcomes }: { outcomes: Outcome[] }): ReactNode {
  return (
    <ol className="inner-calls" aria-label={s.innerCalls}>
      {outcomes.map((outcome, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the list of an ended call never changes
        <li key={index} className="step-line">
          <Ended outcome={outcome} />
          {say(outcome.line)}
        </li>
      ))}
    </ol>
  );
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function TextResult({ text }: { text: string }): ReactNode {
  return <Verbatim label={s.result} text={text} />;
}

/** A result that is data reads best as labelled lines. */
export function ValueResult({ text }: { text: string }): ReactNode {
  const value = parsed(text);
  if (typeof value !== "object") return <TextResult text={text} />;
  return <Facts value={{ [s.result]: value }} foreign />;
}

interface CallLineProps {
  call: Call;
  turn: Turn;
  /** Whether its turn is the chat's last. */
  latest: boolean;
  /** What the tool was given. */
  given?: ReactNode;
  /** How it ended, in place of the line that was stored. */
  ended?: string;
  Result?: ComponentType<{ text: string }>;
}

export function CallLine({
  call,
  turn,
  latest,
  given = <Facts value={call.arguments} foreign={false} />,
  ended,
  Result = TextResult,
}: CallLineProps): ReactNode {
  const { card, outcome, progress } = call;
  const name = callName(call);
  const source = outcome?.source ?? null;
  const handle = outcome?.offloaded;
  const asked = useAwaited(turn)(call);
  const unended = asked
    ? { icon: <Clock />, line: s.awaitingApproval(name) }
    : { icon: <LoaderCircle className="spin" />, line: progress?.message || doing(call) };
  const denied = outcome?.error?.code === "denied";
  const refusal = card.kind === "routine" ? s.cancelled(name) : s.denied(name);
  const { icon, line } = outcome
    ? {
        icon: <Ended outcome={outcome} />,
        line: denied ? refusal : (ended ?? endedLine(call, outcome)),
      }
    : unended;
  return (
    <>
      <Folded icon={icon} line={line}>
        <p className="muted">{card.kind === "server" ? name : `${source ?? s.tool} · ${name}`}</p>
        {given}
        {outcome && outcome.inner.length > 0 && <InnerCalls outcomes={outcome.inner} />}
        {outcome?.error && <p>{say(denied ? outcome.error.message : outcome.error.suggestion)}</p>}
        {outcome?.text && <Result text={outcome.text} />}
        {outcome?.tasks.map(({ id, title }) => (
          <button key={id} type="button" className="link clip" onClick={() => openTask(id)}>
            {title}
          </button>
        ))}
      </Folded>
      {outcome?.unread && (
        <Folded icon={<FileX />} line={s.unsearched} open={outcome.unread.length <= FEW_UNREAD}>
          {[...new Set(outcome.unread.map((reason) => say(reason)))].map((reason) => (
            <p key={reason}>{reason}</p>
          ))}
        </Folded>
      )}
      {typeof progress?.fraction === "number" && (
        <progress className="step-extra" aria-label={name} value={progress.fraction} />
      )}
      {[...new Set(outcome?.images)].map((image) => (
        <img key={image} className="step-extra" src={image} alt={s.picture(source ?? name)} />
      ))}
      {handle && (
        <button
          type="button"
          className="step-extra link small"
          onClick={() => showWholeResult(turn.chat, handle)}
        >
          {inspector.openWhole}
        </button>
      )}
      {latest && source && outcome?.error?.code === "timeout" && <LongerLimit server={source} />}
    </>
  );
}
