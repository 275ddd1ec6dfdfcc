import { useMutation } from "@tanstack/react-query";
import { Download, LoaderCircle, Upload } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "../components/Button";
import { closeOverlay, showOverlay } from "../components/Dialog";
import { Checkbox } from "../components/Fields";
import { FormDialog, SaveButtons } from "../components/FormDialog";
import { FailureNotice } from "../components/States";
import { toastFailure } from "../components/toasts";
import { nameOf } from "../files/paths";
import { call, shell } from "../ipc/call";
import { useCall } from "../ipc/queries";
import { Group, Setting } from "../settings/Setting";
import { exportEverything, tellReplaced } from "./actions";
import { powerNames, s } from "./strings";
import "./backups.css";

function ImportDialog({ path }: { path: string }): ReactNode {
  const [trusted, setTrusted] = useState(false);
  const preview = useCall("preview_everything", { path }, { gcTime: 0 });
  const importing = useMutation({
    mutationFn: async () => {
      const { kept } = await call("import_everything", { path, trusted });
      closeOverlay();
      tellReplaced(s.imported, kept);
    },
  });
  const [held, failure] = [preview.data, importing.error ?? preview.error];
  const powers = new Map(held?.powers.map((power) => [power.kind + power.what, power]));
  return (
    <FormDialog
      title={`${s.importTitle} · ${nameOf(path)}`}
      shape="medium"
      outcome={failure && <FailureNotice failure={failure} />}
      onSubmit={importing.mutate}
      footer={<SaveButtons label={s.replace} disabled={!held} busy={importing.isPending} />}
    >
      {preview.isPending && (
        <p className="inline muted" role="status">
          <LoaderCircle className="spin" />
          {s.checking}
        </p>
      )}
      {held && (
        <div>
          <h3>{s.holds(held.tasks, held.chats, held.memories, held.files)}</h3>
          <p className="muted">{s.replaces}</p>
        </div>
      )}
      {powers.size > 0 && (
        <section className="stack tight" aria-label={s.powers}>
          <h3>{s.powers}</h3>
          <ul className="powers small">
            {[...powers].map(([key, { kind, what }]) => (
              <li key={key}>
                <span className="muted">{powerNames[kind]}</span>
                <span>{what}</span>
              </li>
            ))}
          </ul>
          <Checkbox label={s.trust} hint={s.trustHint} on={trusted} onChange={setTrusted} />
        </section>
      )}
    </FormDialog>
  );
}

function startImport(): void {
  shell
    .chooseFile()
    .then((path) => path && showOverlay(<ImportDialog path={path} />), toastFailure);
}

export function Everything(): ReactNode {
  return (
    <Group title={s.everything}>
      <div className="settings-card">
        <Setting label={s.exportTitle} hint={s.exportHint}>
          {() => (
            <Button icon={Upload} onClick={() => exportEverything().catch(toastFailure)}>
              {s.exportButton}
            </Button>
          )}
        </Setting>
        <Setting label={s.importTitle} hint={s.importHint}>
          {() => (
            <Button icon={Download} onClick={startImport}>
              {s.importButton}
            </Button>
          )}
        </Setting>
      </div>
    </Group>
  );
}
