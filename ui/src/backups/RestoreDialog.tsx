import type { ReactNode } from "react";
import { Button } from "../components/Button";
import { closeOverlay } from "../components/Dialog";
import { FormDialog } from "../components/FormDialog";
import { Pending } from "../components/States";
import { common } from "../i18n/common";
import { number } from "../i18n/strings";
import type { Backup, BackupPreview, Difference } from "../ipc/bindings";
import { useCall } from "../ipc/queries";
import { restore, timeOf } from "./actions";
import { changeNames, recordNames, s } from "./strings";

const KINDS = ["tasks", "chats", "memories"] as const;
const CHANGES = ["lost", "regained", "changed"] as const;

function Changes({ difference }: { difference: Difference }): ReactNode {
  return CHANGES.filter((change) => difference[change].count > 0).map((change) => {
    const { count, names } = difference[change];
    const more = count > names.length ? [common.more(count - names.length)] : [];
    return (
      <p key={change} className="small">
        <span className={change === "lost" ? "danger" : "muted"}>{changeNames[change]}</span>{" "}
        {common.list([...names, ...more])}
      </p>
    );
  });
}

function Preview({ preview }: { preview: BackupPreview }): ReactNode {
  return (
    <ul className="backup-preview" aria-label={s.preview}>
      {KINDS.map((kind) => (
        <li key={kind}>
          <p className="inline">
            <span className="grow">{recordNames[kind]}</span>
            <span className="muted small">
              {s.thenAndNow(number(preview[kind].in_backup), number(preview[kind].here))}
            </span>
          </p>
          <Changes difference={preview[kind]} />
        </li>
      ))}
    </ul>
  );
}

/** Shows what going back to a backup would change, and asks whether to. */
export function RestoreDialog({ backup }: { backup: Backup }): ReactNode {
  const preview = useCall("preview_backup", { name: backup.name }, { gcTime: 0 });
  return (
    <FormDialog
      title={s.askRestore(timeOf(backup))}
      onSubmit={() => {
        closeOverlay();
        restore(backup);
      }}
      footer={
        <>
          <Button autoFocus onClick={closeOverlay}>
            {common.cancel}
          </Button>
          <Button type="submit" look="primary" disabled={preview.isLoading}>
            {s.restore}
          </Button>
        </>
      }
    >
      {preview.data ? <Preview preview={preview.data} /> : <Pending query={preview} />}
      <p className="muted">{s.restoreBody}</p>
    </FormDialog>
  );
}
