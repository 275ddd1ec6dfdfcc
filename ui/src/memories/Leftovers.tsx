import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Button } from "../components/Button";
import { FailureNotice } from "../components/States";
import { common } from "../i18n/common";
import type { Leftover } from "../ipc/bindings";
import { call } from "../ipc/call";
import { s } from "./strings";

function Row({ file, offer }: { file: Leftover; offer: boolean }): ReactNode {
  const { path, name, can_delete } = file;
  const [deleted, setDeleted] = useState(false);
  const deleting = useMutation({
    mutationFn: () => call("delete_leftover", { path }),
    onSuccess: () => setDeleted(true),
  });
  return (
    <li>
      <div className="inline">
        <span className="grow clip" title={path}>
          {deleted ? <s className="muted">{name}</s> : name}
        </span>
        {deleted && <span className="muted small">{s.deleted}</span>}
        {offer && can_delete && !deleted && (
          <Button
            aria-label={s.deleteFile(name)}
            busy={deleting.isPending}
            onClick={() => deleting.mutate()}
          >
            {common.delete}
          </Button>
        )}
      </div>
      {!can_delete && <p className="muted small">{s.ownFile(path)}</p>}
      {deleting.error && <FailureNotice failure={deleting.error} />}
    </li>
  );
}

/** Files that cannot be changed. With `offer`, those in the data folder can be deleted. */
export function Leftovers({ files, offer }: { files: Leftover[]; offer: boolean }): ReactNode {
  if (files.length === 0) return null;
  return (
    <section aria-label={s.unerasable}>
      <h4 className="list-heading">{s.unerasable}</h4>
      <p className="small">{offer ? s.unerasableOffer : s.unerasableHint}</p>
      <ul className="leftovers">
        {files.map((file) => (
          <Row key={file.path} file={file} offer={offer} />
        ))}
      </ul>
    </section>
  );
}
