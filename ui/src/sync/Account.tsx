import { useMutation } from "@tanstack/react-query";
import { Info, RefreshCw } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../components/Button";
import { askToDelete } from "../components/prompts";
import { FailureNotice } from "../components/States";
import { localWhen, whenLabel } from "../i18n/dates";
import { say } from "../i18n/strings";
import type { AccountView, NamedProblem, SyncStatus } from "../ipc/bindings";
import { call } from "../ipc/call";
import { Group, Setting } from "../settings/Setting";
import { openTask } from "../tasks/reveal";
import { syncInPlace } from "./actions";
import { needsPassword, PasswordButton } from "./PasswordDialog";
import { s } from "./strings";
import { TaskChips } from "./TaskChips";
import { accountName, projectNames } from "./words";

function standing({ question, error }: SyncStatus, isRunning: boolean): string {
  if (isRunning) return s.syncing;
  if (question) return s.stopped;
  return error ? s.failed : s.on;
}

function lastSynced({ synced }: SyncStatus): string {
  return synced ? s.synced(whenLabel(localWhen(synced))) : s.neverSynced;
}

function coverage({ projects, calendars, publishes_blocks }: AccountView): string {
  const parts = [
    projectNames(projects),
    calendars > 0 && s.calendarCount(calendars),
    publishes_blocks && s.publishes,
  ];
  return parts.filter(Boolean).join(" · ") || s.nothing;
}

function askToDisconnect(): void {
  askToDelete(s.disconnectTitle, s.disconnectBody, () => call("disconnect_sync", {}), s.disconnect);
}

interface Props {
  status: SyncStatus;
  account: AccountView;
  onChange: () => void;
}

export function Account({ status, account, onChange }: Props): ReactNode {
  const syncing = useMutation({ mutationFn: () => syncInPlace() });
  const isRunning = status.running || syncing.isPending;
  const { error } = status;
  const password = <PasswordButton account={account} onAccepted={() => syncInPlace()} />;
  return (
    <>
      {error && <FailureNotice failure={error}>{needsPassword(error) && password}</FailureNotice>}
      {error && !needsPassword(error) && <p className="muted small">{s.retries}</p>}
      <div className="settings-card">
        <Setting label={s.account} hint={accountName(account)}>
          {() => <Button onClick={askToDisconnect}>{s.disconnect}…</Button>}
        </Setting>
        <Setting unlisted label={standing(status, isRunning)} hint={lastSynced(status)}>
          {() => (
            <Button icon={RefreshCw} busy={isRunning} onClick={() => syncing.mutate()}>
              {s.syncNow}
            </Button>
          )}
        </Setting>
        <Setting label={s.covers} hint={coverage(account)}>
          {() => <Button onClick={onChange}>{s.change}</Button>}
        </Setting>
      </div>
      {status.withheld > 0 && (
        <div className="stack tight">
          <p className="muted small">{s.withheld(status.withheld)}</p>
          <TaskChips tasks={status.withheld_tasks} total={status.withheld} />
        </div>
      )}
      {!account.password_saved && !needsPassword(error) && (
        <div className="notice" role="status">
          <Info />
          <div className="grow">
            <p>{s.passwordUnsaved}</p>
            <div className="wrap">{password}</div>
          </div>
        </div>
      )}
    </>
  );
}

export function Problems({ problems }: { problems: NamedProblem[] }): ReactNode {
  return (
    <Group title={s.problems} hint={s.problemsHint}>
      <ul className="settings-card">
        {problems.map(({ task, error }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: two problems may read alike
          <li key={index} className="setting">
            <div className="grow">
              {task && (
                <button type="button" className="link" onClick={() => openTask(task.id)}>
                  {task.title}
                </button>
              )}
              <p>{say(error.message)}</p>
              <p className="muted small">{say(error.suggestion)}</p>
            </div>
          </li>
        ))}
      </ul>
    </Group>
  );
}
