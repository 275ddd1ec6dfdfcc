import { Pencil, Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button, IconButton } from "../components/Button";
import { Entry } from "../components/Entry";
import { DeleteEntry } from "../components/prompts";
import { FailureNotice, Pending } from "../components/States";
import { toastFailure } from "../components/toasts";
import { Verbatim } from "../components/Verbatim";
import { common } from "../i18n/common";
import type { OwnCase } from "../ipc/bindings";
import { call } from "../ipc/call";
import { useCall } from "../ipc/queries";
import { Group } from "../settings/Setting";
import { editCase, reviewCandidate, writeCase } from "./CaseEditor";
import { opening } from "./runs";
import { reasonNames, s } from "./strings";

export function Candidates(): ReactNode {
  const request = useCall("case_candidates", {}, { gcTime: 0 });
  const candidates = request.data;
  return (
    <Group title={s.suggested} hint={s.suggestedHint}>
      {!candidates && <Pending query={request} />}
      {candidates?.length === 0 && <p className="notice quiet muted">{s.noneSuggested}</p>}
      {candidates && candidates.length > 0 && (
        <ul className="settings-card">
          {candidates.map((candidate) => {
            const { turn, reason } = candidate;
            const message = opening(candidate.message);
            return (
              <li key={turn} className="setting" aria-label={message}>
                <div className="grow">
                  <p className="clip">{message}</p>
                  <p className="muted small">{reasonNames[reason]}</p>
                </div>
                <div className="wrap">
                  <Button onClick={() => reviewCandidate(candidate)}>{s.review}</Button>
                  <IconButton
                    icon={X}
                    label={s.dismiss(message)}
                    onClick={() => call("dismiss_candidate", { turn }).catch(toastFailure)}
                  />
                </div>
              </li>
            );
          })}
        </ul>
      )}
    </Group>
  );
}

function OwnEntry({ own }: { own: OwnCase }): ReactNode {
  const { id, name, text, problem } = own;
  return (
    <Entry name={name} notice={problem && <FailureNotice failure={problem} />}>
      <Verbatim label={s.caseText} text={text} />
      <div className="wrap">
        <Button icon={Pencil} onClick={() => editCase(own)}>
          {common.edit}…
        </Button>
        <DeleteEntry
          name={name}
          body={s.deleteCaseBody}
          remove={() => call("delete_case", { id })}
        />
      </div>
    </Entry>
  );
}

export function OwnCases(): ReactNode {
  const request = useCall("own_cases", {});
  const cases = request.data;
  return (
    <Group
      title={s.own}
      hint={s.ownHint}
      actions={
        <Button icon={Plus} onClick={() => writeCase(s.starter())}>
          {s.newCase}
        </Button>
      }
    >
      {!cases && <Pending query={request} />}
      {cases?.length === 0 && <p className="notice quiet muted">{s.noneOwn}</p>}
      {cases && cases.length > 0 && (
        <ul className="entries">
          {cases.map((own) => (
            <OwnEntry key={own.id} own={own} />
          ))}
        </ul>
      )}
    </Group>
  );
}
