import { type ReactNode, useState } from "react";
import { wantedFocus } from "../app/layout";
import { Button } from "../components/Button";
import { showOverlay } from "../components/Dialog";
import { Pending } from "../components/States";
import { toastFailure } from "../components/toasts";
import { common } from "../i18n/common";
import type { SyncStatus } from "../ipc/bindings";
import { call } from "../ipc/call";
import { useCall } from "../ipc/queries";
import { PhoneGroup } from "../phone/PhoneGroup";
import { Group, Setting } from "../settings/Setting";
import { Account, Problems } from "./Account";
import { Choosing } from "./Choosing";
import { Conflicts } from "./Conflicts";
import { ConnectDialog } from "./ConnectDialog";
import { usePlace } from "./places";
import { Question } from "./Question";
import { s } from "./strings";
import "./sync.css";

function askToConnect(): Promise<void> {
  return call("sync_services", {})
    .then((services) => showOverlay(<ConnectDialog services={services} />))
    .catch(toastFailure);
}

function PhoneApps({ open }: { open: boolean }): ReactNode {
  const apps = { Android: s.android, iPhone: s.iphone, iCloud: s.icloud };
  return (
    <details className="more-options small sync-apps" open={open}>
      <summary>{s.apps}</summary>
      <dl className="facts">
        {Object.entries(apps).map(([name, advice]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{advice}</dd>
          </div>
        ))}
      </dl>
    </details>
  );
}

function Connection({ status }: { status: SyncStatus }): ReactNode {
  const [isChanging, setChanging] = useState(false);
  const { account, state } = status;
  const isFirst = state === "choosing";
  // The button that was pressed goes away, and must not take focus with it.
  const turnTo = (changing: boolean) => {
    setChanging(changing);
    wantedFocus.set("title");
  };
  const cancel = () => {
    turnTo(false);
    return isFirst && call("disconnect_sync", {}).catch(toastFailure);
  };
  if (account && (isFirst || isChanging)) {
    return (
      <Choosing
        account={account}
        isFirst={isFirst}
        onChosen={() => turnTo(false)}
        onCancel={cancel}
      />
    );
  }
  return (
    <Group title={s.sync} hint={common.sentences([!account && s.hint, s.neverSyncs])}>
      {account ? (
        <Account status={status} account={account} onChange={() => turnTo(true)} />
      ) : (
        <div className="settings-card">
          <Setting unlisted label={s.off} hint={s.offHint}>
            {() => <Button onClick={askToConnect}>{s.setUp}</Button>}
          </Setting>
        </div>
      )}
      <PhoneApps open={!account} />
    </Group>
  );
}

function Page({ children }: { children: ReactNode }): ReactNode {
  const top = usePlace<HTMLDivElement>("top");
  return (
    <div ref={top} className="settings-groups sync-place sync-page" tabIndex={-1}>
      {children}
    </div>
  );
}

export default function SyncSection(): ReactNode {
  const statusRequest = useCall("sync_status", {});
  const conflictsRequest = useCall("sync_conflicts", {});
  const [status, conflicts] = [statusRequest.data, conflictsRequest.data];
  if (!status) return <Pending query={statusRequest} />;
  if (!conflicts) return <Pending query={conflictsRequest} />;
  return (
    <Page>
      {status.question && <Question question={status.question} tasks={status.question_tasks} />}
      {conflicts.length > 0 && <Conflicts conflicts={conflicts} />}
      <Connection status={status} />
      {status.problems.length > 0 && <Problems problems={status.problems} />}
      <PhoneGroup />
    </Page>
  );
}
