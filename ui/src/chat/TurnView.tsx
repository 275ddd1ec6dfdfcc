import { BookOpen, LoaderCircle, RefreshCw, ScanSearch } from "lucide-react";
import { memo, type ReactNode } from "react";
import { TakeBack } from "../agents/Holder";
import { speakers } from "../agents/speakers";
import { s as agents } from "../agents/strings";
import { Button, IconButton } from "../components/Button";
import { CopyButton } from "../components/CopyButton";
import { FailureNotice } from "../components/States";
import { MadeFiles } from "../files/MadeFiles";
import { s as history } from "../history/strings";
import { common } from "../i18n/common";
import { locale, now } from "../i18n/environment";
import { restyleDates } from "../i18n/restyle";
import { inspect } from "../inspector/actions";
import { s as inspector } from "../inspector/strings";
import type { Turn } from "../ipc/bindings";
import { useCall } from "../ipc/queries";
import { dayOf } from "../lib/days";
import { useSelected, useStore } from "../lib/store";
import { TurnMemories } from "../memories/TurnMemories";
import { showSettings } from "../settings/actions";
import { useSkillTitle } from "../skills/useSkillTitle";
import { s as workflows } from "../workflows/strings";
import { Unfinished } from "../workflows/Unfinished";
import { CallCard } from "./CallCard";
import { MarkBad } from "./MarkBad";
import { ReceiptCard } from "./ReceiptCard";
import { privateChat } from "./state";
import { s } from "./strings";
import { TurnSteps } from "./TurnSteps";
import { resend, retry } from "./turns";
import { UserMessage } from "./UserMessage";

const HOLDER_FAULTS = ["agent_missing", "agent_holds_chat", "ping_pong", "hop_limit"];
/** These say for themselves where they are put right. */
const COMMAND_FAULTS = ["unknown_command", "skill_off", "skill_not_typed", "workflow_off"];

interface Props {
  turn: Turn;
  last: boolean;
  /** Whether any turn of the chat is running. */
  busy: boolean;
}

/** Where in Settings a failure can be put right. */
function remedyFor({ error, steps }: Turn): { section: string; label: string } {
  const code = error?.code ?? "";
  const failed = steps.find((step) => step.kind === "call" && step.outcome?.error?.code === code);
  if (HOLDER_FAULTS.includes(code)) return { section: "agents", label: agents.manage };
  if (code === "spend_limit") return { section: "usage", label: s.changeLimit };
  if (code === "message_blocked") return { section: "hooks", label: s.manageHooks };
  if (failed?.kind === "call" && failed.card.kind === "workflow")
    return { section: "workflows", label: workflows.manage };
  return { section: "models", label: s.manageModels };
}

function UsedSkill({ command }: { command: string }): ReactNode {
  return s.usedSkill(useSkillTitle(command));
}

export const TurnView = memo(function TurnView({ turn, last, busy }: Props): ReactNode {
  useStore(locale);
  useSelected(now, dayOf);
  const running = turn.state === "running";
  const calls = turn.steps.filter((step) => step.kind === "call");
  const outcomes = calls.flatMap(({ outcome }) => outcome ?? []);
  const reply = turn.steps
    .flatMap((step) => (step.kind === "text" ? step.text.trim() : []))
    .join("\n\n");
  const listed = calls.filter((call) => call.in_receipt);
  const isAboutMemory = calls.some(({ card }) => card.kind === "memory");
  const unchanged = isAboutMemory ? s.noTaskChanged : history.nothingChanged;
  const remedy = remedyFor(turn);
  const Failure = remedy.section === "workflows" ? Unfinished : FailureNotice;
  const isBeyondModel = turn.error?.code === "needs_larger_model";
  const newest = turn.steps.at(-1);
  const asking = useCall("questions", {}).data?.some(({ chat }) => chat === turn.chat);
  const silent =
    running &&
    !asking &&
    (!newest ||
      newest.kind === "notice" ||
      (newest.kind === "call" && outcomes.length === calls.length));
  return (
    <article className="turn" data-state={turn.state} data-turn={turn.id}>
      <UserMessage turn={turn} editable={!busy} />
      {turn.skill && (
        <p className="step-line">
          <BookOpen />
          <UsedSkill command={turn.skill} />
          {turn.skill_version && s[`${turn.skill_version}Version`]}
        </p>
      )}
      <TurnSteps turn={turn} latest={last} hasReceipt speakers={speakers(turn)} />
      {silent && (
        <p className="step-line">
          <LoaderCircle className="spin" />
          {s.working}
        </p>
      )}
      {isBeyondModel && turn.error && (
        <FailureNotice failure={turn.error} calm>
          {last && (
            <>
              <Button onClick={() => showSettings("models")}>{s.largerModel}</Button>
              <Button look="quiet" onClick={() => retry(turn)}>
                {common.retry}
              </Button>
            </>
          )}
        </FailureNotice>
      )}
      {turn.state === "failed" && !isBeyondModel && turn.error && (
        <Failure failure={turn.error} onRetry={last ? () => retry(turn) : undefined}>
          {last && remedy.section === "agents" && <TakeBack chat={turn.chat} />}
          {last && !COMMAND_FAULTS.includes(turn.error.code) && (
            <Button look="quiet" onClick={() => showSettings(remedy.section)}>
              {remedy.label}
            </Button>
          )}
        </Failure>
      )}
      {turn.state === "stopped" && !isBeyondModel && (
        <p className="inline muted">
          {s.stopped}
          {last && <Button onClick={() => retry(turn)}>{s.carryOn}</Button>}
        </p>
      )}
      {!running && turn.replaces && <p className="muted small">{s.notReplaced}</p>}
      {!running && <MadeFiles outcomes={outcomes} receipt={turn.receipt} />}
      <TurnMemories turn={turn} last={last} />
      {(!running || listed.length > 0) && (
        <ReceiptCard
          receipt={turn.receipt}
          calls={calls}
          growing={running}
          ifEmpty={turn.lacks_change ? unchanged : ""}
          details={listed.map((call, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: calls are only ever appended
            <CallCard key={index} call={call} turn={turn} latest={last} />
          ))}
        >
          {reply && <CopyButton text={restyleDates(reply)} />}
          {turn.chat !== privateChat.get() && <MarkBad turn={turn} />}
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
