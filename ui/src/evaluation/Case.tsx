import { Check, X } from "lucide-react";
import type { ReactNode } from "react";
import { Arguments } from "../chat/Arguments";
import { Entry } from "../components/Entry";
import { common } from "../i18n/common";
import { say } from "../i18n/strings";
import type { CaseResult } from "../ipc/bindings";
import { toolName } from "../tools/names";
import { opening } from "./runs";
import { s } from "./strings";
import "./evaluation.css";

const LONGEST_SHOWN = 600;

export function Mark({ passed }: { passed: boolean }): ReactNode {
  return passed ? (
    <Check className="step-done" aria-label={s.passed} />
  ) : (
    <X className="danger" aria-label={s.failed} />
  );
}

/** What the case asks for. */
function Wanted({ result }: { result: CaseResult }): ReactNode {
  const { messages, expected_skill, goals } = result;
  const expected = [
    ...(expected_skill ? [s.ofSkill(expected_skill)] : []),
    ...goals.map(({ tool }) => toolName(tool)),
  ];
  return (
    <>
      <dt>{s.asked}</dt>
      <dd>{messages.map((message) => opening(message, LONGEST_SHOWN)).join("\n")}</dd>
      <dt>{s.expected}</dt>
      <dd>{expected.length > 0 ? common.list(expected) : s.onlyReply}</dd>
    </>
  );
}

/** What the model made of it. */
export function Happened({ result }: { result: CaseResult }): ReactNode {
  const { calls, skills, reply, reasons } = result;
  return (
    <>
      <dt>{s.did}</dt>
      <dd className="stack tight">
        {skills.length > 0 && <p>{common.list(skills.map(s.ofSkill))}</p>}
        {calls.length === 0 && <p>{s.noCalls}</p>}
        {calls.map(({ tool, arguments: given, error, injected }, place) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a finished case's calls never move
          <div key={place} className="case-call">
            <strong>{toolName(tool)}</strong>
            <Arguments tool={tool} given={given} />
            {error && <p className="warning">{injected ? s.planted : error}</p>}
          </div>
        ))}
      </dd>
      {reply && (
        <>
          <dt>{s.replied}</dt>
          <dd>{opening(reply, LONGEST_SHOWN)}</dd>
        </>
      )}
      {reasons.length > 0 && (
        <>
          <dt>{s.wrong}</dt>
          <dd className="danger">{reasons.map(say).join("\n")}</dd>
        </>
      )}
    </>
  );
}

export function CaseEntry({
  result,
  children,
}: {
  result: CaseResult;
  children?: ReactNode;
}): ReactNode {
  const { id, passed, messages, reasons } = result;
  return (
    <Entry
      name={id}
      title={
        <>
          <Mark passed={passed} />
          <span className="clip">{opening(messages[0] ?? id)}</span>
        </>
      }
      detail={reasons[0] && say(reasons[0])}
    >
      <dl className="facts small case-facts">
        <Wanted result={result} />
        {children ?? <Happened result={result} />}
      </dl>
    </Entry>
  );
}
