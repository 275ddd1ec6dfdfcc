import { useMutation } from "@tanstack/react-query";
import { Folder, Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button, IconButton } from "../components/Button";
import { Select } from "../components/Fields";
import { FailureNotice, Pending } from "../components/States";
import { toast, toastFailure } from "../components/toasts";
import { common } from "../i18n/common";
import { say } from "../i18n/strings";
import type { Grant, NoteFolder } from "../ipc/bindings";
import { call, shell } from "../ipc/call";
import { useCall } from "../ipc/queries";
import { Group, Setting, SwitchSetting } from "../settings/Setting";
import { nameOf } from "./paths";
import { s } from "./strings";
import "./files.css";

const SKIPPED_SHOWN = 200;

function save(grant: Grant): void {
  call("grant_folder", { grant }).catch(toastFailure);
}

function revoke(grant: Grant): void {
  const actions = [{ label: common.undo, run: () => save(grant) }];
  call("revoke_folder", { path: grant.path }).then(
    () => toast({ slot: "folders", message: s.revoked(nameOf(grant.path)), actions }),
    toastFailure,
  );
}

function Index({ folder }: { folder: NoteFolder }): ReactNode {
  const { path, indexed, total, running, skipped, error } = folder;
  const done = indexed + skipped.length;
  const progress = total > 0 ? s.progress(done, total) : s.looking;
  return (
    <div className="folder-index">
      {error ? (
        <FailureNotice failure={error} />
      ) : (
        <p className="small" role="status" aria-busy={running}>
          {running ? progress : s.documents(indexed)}
        </p>
      )}
      {running && <progress aria-label={s.indexing} value={done} max={total || 1} />}
      {skipped.length > 0 && (
        <details className="more-options small">
          <summary>{s.skipped(skipped.length)}</summary>
          <ul className="skipped-files">
            {skipped.slice(0, SKIPPED_SHOWN).map((file) => (
              <li key={file.path}>
                <p>{file.path.startsWith(path) ? file.path.slice(path.length + 1) : file.path}</p>
                <p className="muted">
                  {common.sentences([say(file.reason.message), say(file.reason.suggestion)])}
                </p>
              </li>
            ))}
            {skipped.length > SKIPPED_SHOWN && (
              <li className="muted">{common.more(skipped.length - SKIPPED_SHOWN)}</li>
            )}
          </ul>
        </details>
      )}
    </div>
  );
}

function Granted({ grant, index }: { grant: Grant; index?: NoteFolder }): ReactNode {
  const { path, writable, indexed } = grant;
  const name = nameOf(path);
  return (
    <li className="settings-card folder" aria-label={name}>
      <div className="setting">
        <span className="file-icon">
          <Folder />
        </span>
        <div className="grow">
          <p className="clip file-name">{name}</p>
          <p className="muted small folder-path">{path}</p>
        </div>
        <IconButton icon={X} label={s.revoke(name)} onClick={() => revoke(grant)} />
      </div>
      <Setting label={s.access} hint={writable ? s.writableHint : s.readOnlyHint}>
        {(id) => (
          <Select
            id={id}
            value={writable ? "write" : "read"}
            options={[
              ["read", s.readOnly],
              ["write", s.writable],
            ]}
            onChange={(access) => save({ ...grant, writable: access === "write" })}
          />
        )}
      </Setting>
      <SwitchSetting
        label={s.asNotes}
        hint={s.asNotesHint}
        on={indexed}
        onChange={(indexed) => save({ ...grant, indexed })}
      />
      {indexed && index && <Index folder={index} />}
    </li>
  );
}

export default function FoldersSection(): ReactNode {
  const request = useCall("folders", {});
  const indexes = useCall("note_folders", {});
  const grants = request.data;
  const adding = useMutation({
    async mutationFn() {
      const path = await shell.chooseFolder();
      if (path === null || grants?.some((grant) => grant.path === path)) return;
      await call("grant_folder", { grant: { path, writable: false, indexed: false } });
    },
  });
  if (!grants) return <Pending query={request} />;
  return (
    <Group
      title={s.folders}
      hint={s.foldersHint}
      actions={
        <Button icon={Plus} onClick={() => adding.mutate()}>
          {s.addFolder}
        </Button>
      }
    >
      {adding.error && <FailureNotice failure={adding.error} />}
      {indexes.error && <FailureNotice failure={indexes.error} onRetry={indexes.refetch} />}
      {grants.length === 0 ? (
        <p className="notice quiet muted">{s.noFolders}</p>
      ) : (
        <ul className="stack" aria-label={s.folders}>
          {grants.map((grant) => (
            <Granted
              key={grant.path}
              grant={grant}
              index={indexes.data?.find(({ path }) => path === grant.path)}
            />
          ))}
        </ul>
      )}
    </Group>
  );
}
