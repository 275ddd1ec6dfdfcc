import { useMutation } from "@tanstack/react-query";
import { DatabaseBackup, Info, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { Button, IconButton } from "../components/Button";
import { showOverlay } from "../components/Dialog";
import { askToDelete } from "../components/prompts";
import { FailureNotice, Pending } from "../components/States";
import { size } from "../i18n/amounts";
import { say } from "../i18n/strings";
import type { Backup, Failure } from "../ipc/bindings";
import { call } from "../ipc/call";
import { useCall } from "../ipc/queries";
import { Group } from "../settings/Setting";
import { timeOf } from "./actions";
import { cleanAgain } from "./cleaning";
import { s as cleaning } from "./cleaningStrings";
import { RestoreDialog } from "./RestoreDialog";
import { kindNames, s } from "./strings";
import "./backups.css";

function Row({ backup }: { backup: Backup }): ReactNode {
  const { name, kind, bytes, restorable, with_files } = backup;
  const when = timeOf(backup);
  const details = [
    kindNames[kind],
    size(bytes),
    with_files && s.withFiles,
    !restorable && kind !== "damaged" && s.unerased,
  ];
  const askToRestore = () => showOverlay(<RestoreDialog backup={backup} />);
  const remove = () => call("delete_backup", { name });
  const lost = with_files ? s.deleteFilesBody : s.deleteBody;
  return (
    <li className="setting backup">
      <div className="grow">
        <p>{when}</p>
        <p className="muted small">{details.filter(Boolean).join(" · ")}</p>
      </div>
      {restorable && (
        <Button look="quiet" aria-label={s.restoreFrom(when)} onClick={askToRestore}>
          {s.restore}…
        </Button>
      )}
      <IconButton
        icon={Trash2}
        label={s.deleteFrom(when)}
        onClick={() => askToDelete(s.askDelete(when), lost, remove)}
      />
    </li>
  );
}

function Uncleaned({ failure }: { failure: Failure }): ReactNode {
  return (
    <div className="notice" role="note">
      <Info />
      <div className="grow">
        <p>{cleaning.failed}</p>
        <p className="small">{say(failure.message)}</p>
        <p className="small">{say(failure.suggestion)}</p>
      </div>
      <button type="button" className="link" onClick={cleanAgain}>
        {cleaning.again}
      </button>
    </div>
  );
}

export function Backups(): ReactNode {
  const backups = useCall("backups", {});
  const backingUp = useMutation({ mutationFn: () => call("back_up", {}) });
  const failure = backingUp.error ?? backups.data?.failure;
  const uncleaned = backups.data?.cleaning_failure;
  const button = (
    <Button icon={DatabaseBackup} busy={backingUp.isPending} onClick={() => backingUp.mutate()}>
      {s.backUp}
    </Button>
  );
  return (
    <Group title={s.backups} hint={s.backupsHint} actions={button}>
      {failure && <FailureNotice failure={failure} />}
      {uncleaned && <Uncleaned failure={uncleaned} />}
      {backups.data ? (
        <ul className="settings-card">
          {backups.data.list.map((backup) => (
            <Row key={backup.name} backup={backup} />
          ))}
          {backups.data.list.length === 0 && <li className="setting muted">{s.none}</li>}
        </ul>
      ) : (
        <Pending query={backups} />
      )}
    </Group>
  );
}
