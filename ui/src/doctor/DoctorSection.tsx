import { useMutation } from "@tanstack/react-query";
import { CircleAlert, CircleCheck, FolderOpen, Info, Stethoscope } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../components/Button";
import { FailureNotice } from "../components/States";
import { toastFailure } from "../components/toasts";
import { say } from "../i18n/strings";
import type { DoctorFinding } from "../ipc/bindings";
import { call, shell } from "../ipc/call";
import { Group } from "../settings/Setting";
import "./doctor.css";
import { s, stateNames } from "./strings";

const ICONS = { ok: CircleCheck, notice: Info, broken: CircleAlert };

function Row({ finding }: { finding: DoctorFinding }): ReactNode {
  const { state, title, message, suggestion } = finding;
  const Icon = ICONS[state];
  return (
    <li className="finding" data-state={state} aria-label={say(title)}>
      <Icon />
      <div className="grow">
        <p className="finding-title">{say(title)}</p>
        <p className="muted small prose">{say(message)}</p>
        {suggestion && <p className="small prose">{say(suggestion)}</p>}
      </div>
      <span className="small finding-state">{stateNames[state]}</span>
    </li>
  );
}

function summary(findings: DoctorFinding[]): string {
  const broken = findings.filter(({ state }) => state === "broken").length;
  return broken > 0 ? s.unhealthy(broken) : s.healthy;
}

export default function DoctorSection(): ReactNode {
  // Only on request, since a check costs a request and may ask to unlock the keychain.
  const { data, error, isPending, mutate } = useMutation({ mutationFn: () => call("doctor", {}) });
  return (
    <div className="settings-groups">
      <Group title={s.checks} hint={s.checksHint}>
        <div className="wrap">
          <Button icon={Stethoscope} busy={isPending} onClick={() => mutate()}>
            {data ? s.again : s.run}
          </Button>
          <p role="status">{isPending ? s.running : data && summary(data)}</p>
        </div>
        {error && <FailureNotice failure={error} />}
        {data && (
          <ul className="settings-card">
            {data.map((finding) => (
              <Row key={`${finding.check} ${finding.name}`} finding={finding} />
            ))}
          </ul>
        )}
      </Group>
      <Group title={s.logs} hint={s.logsHint}>
        <div className="wrap">
          <Button icon={FolderOpen} onClick={() => shell.openLogs().catch(toastFailure)}>
            {s.openLogs}
          </Button>
        </div>
      </Group>
    </div>
  );
}
