import { BookOpen, LoaderCircle, RefreshCw, ScanSearch } from "lucide-react";
import { lazy, memo, type ReactNode, Suspense } from "react";
import { Button, IconButton } from "../components/Button";
import { CopyButton } from "../components/CopyButton";
import { FailureNotice } from "../components/States";
import { MadeFiles } from "../files/MadeFiles";
import { locale, now } from "../i18n/environment";
import { inspect } from "../inspector/actions";
import { s as inspector } from "../inspector/strings";
import type { ChatId, Step, TaskLink, Turn } from "../ipc/bindings";
import { dayOf } from "../lib/days";
import { useSelected, useStore } from "../lib/store";
import { TurnMemories } from "../memories/TurnMemories";
import { showSettings } from "../settings/actions";
import { ReceiptCard } from "./ReceiptCard";
import { CallLine, Notice, Reasoning } from "./Steps";
import { s } from "./strings";
import { resend, retry } from "./turns";
import { UserMessage } from "./UserMessage";

const Markdown = lazy(() => import("../components/Markdown"));
const MEMORY_WRITERS = ["remember", "forget"];

interface Props {
  turn: Turn;
  last: boolean;
  /** Whether any turn of the chat is running. */
  busy: boolean;
}

/** Where in Settings a failure can be put right. */
function remedyFor(code?: string): { section: string; label: string } {
  if (code === "spend_limit") return { section: "usage", label: s.changeLimit };
  if (code === "message_blocked") return { section: "hooks", label: s.manageHooks };
  return { section: "models", label: s.manageModels };
}

export const TurnView = memo(function TurnView({ turn, last, busy }: Props): ReactNode {
  useStore(locale);
  useSelected(now, dayOf);
  const running = turn.state === "running";
  const calls = turn.steps.filter((step) => step.kind === "call");
  const outcomes = calls.flatMap(({ outcome }) => outcome ?? []);
  const tasks = outcomes.flatMap(({ tasks }) => tasks);
  const reply = turn.steps
    .flatMap((step) => (step.kind === "text" ? step.text.trim() : []))
    .join("\n\n");
  const remedy = remedyFor(turn.error?.code);
  const newest = turn.steps.at(-1);
  const silent =
    running && (!newest || newest.kind === "notice" || (newest.kind === "call" && newest.outcome));
  return (
    <article className="turn" data-state={turn.state} data-turn={turn.id}>
      <UserMessage turn={turn} editable={!busy} />
      {turn.skill && (
        <p className="step-line">
          <BookOpen />
          {s.usedSkill(turn.skill)}
        </p>
      )}
      {turn.steps.map((step, index) => (
        <StepView
          // biome-ignore lint/suspicious/noArrayIndexKey: steps are only ever appended
          key={index}
          step={step}
          tasks={tasks}
          live={running && step === newest}
          chat={turn.chat}
          latest={last}
        />
      ))}
      {silent && (
        <p className="step-line">
          <LoaderCircle className="spin" />
          {s.working}
        </p>
      )}
      {turn.state === "failed" && turn.error && (
        <FailureNotice failure={turn.error} onRetry={last ? () => retry(turn) : undefined}>
          {last && (
            <Button look="quiet" onClick={() => showSettings(remedy.section)}>
              {remedy.label}
            </Button>
          )}
        </FailureNotice>
      )}
      {turn.state === "stopped" && (
        <p className="inline muted">
          {s.stopped}
          {last && <Button onClick={() => retry(turn)}>{s.carryOn}</Button>}
        </p>
      )}
      {!running && <MadeFiles outcomes={outcomes} receipt={turn.receipt} />}
      <TurnMemories turn={turn} last={last} />
      {!running && (
        <ReceiptCard
          receipt={turn.receipt}
          aboutMemory={calls.some(({ tool }) => MEMORY_WRITERS.includes(tool))}
          calls={calls}
        >
          {reply && <CopyButton text={reply} />}
          <IconButton icon={ScanSearch} label={inspector.inspect} onClick={() => inspect(turn)} />
          <IconButton
            icon={RefreshCw}
            label={s.regenerate}
            disabled={busy}
            onClick={() => resend(turn, turn.message)}
          />
        </ReceiptCard>
      )}
    </article>
  );
});

function StepView({
  step,
  tasks,
  live,
  chat,
  latest,
}: {
  step: Step;
  tasks: TaskLink[];
  live: boolean;
  chat: ChatId;
  latest: boolean;
}): ReactNode {
  switch (step.kind) {
    case "reasoning":
      return <Reasoning text={step.text} live={live} />;
    case "notice":
      return <Notice text={step.text} />;
    case "call":
      return <CallLine call={step} chat={chat} latest={latest} />;
    case "text":
      return (
        <Suspense fallback={<p>{step.text}</p>}>
          <Markdown text={step.text} tasks={tasks} />
        </Suspense>
      );
  }
}
