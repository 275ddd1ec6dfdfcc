import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, IconButton } from "../components/Button";
import { size } from "../i18n/amounts";
import { common } from "../i18n/common";
import type { FileLink, Outcome, Receipt } from "../ipc/bindings";
import { openFile, saveCopy } from "./actions";
import { FileIcon } from "./FileIcon";
import { nameOf } from "./paths";
import { s } from "./strings";
import "./files.css";

const FIRST_SHOWN = 4;

/** Each file as it was last written, less those whose writing was undone. */
function standing(outcomes: Outcome[], { changes }: Receipt): FileLink[] {
  const files = new Map(outcomes.flatMap(({ files }) => files).map((file) => [file.path, file]));
  for (const { kind, id, undone } of changes) if (kind === "file" && undone) files.delete(id);
  return [...files.values()];
}

export function MadeFiles({
  outcomes,
  receipt,
}: {
  outcomes: Outcome[];
  receipt: Receipt;
}): ReactNode {
  const [all, setAll] = useState(false);
  const files = standing(outcomes, receipt);
  if (files.length === 0) return null;
  const shown = all ? files : files.slice(0, FIRST_SHOWN);
  return (
    <ul className="made-files" aria-label={s.made}>
      {shown.map(({ path, bytes }) => {
        const name = nameOf(path);
        return (
          <li key={path} className="inline" title={path}>
            <span className="file-icon">
              <FileIcon name={name} />
            </span>
            <div className="grow">
              <p className="clip file-name">{name}</p>
              <p className="muted small">{size(bytes)}</p>
            </div>
            <Button aria-label={s.openFile(name)} onClick={() => openFile(path)}>
              {s.open}
            </Button>
            <IconButton icon={Download} label={s.saveCopy(name)} onClick={() => saveCopy(path)} />
          </li>
        );
      })}
      {files.length > shown.length && (
        <li className="small">
          <button type="button" className="muted" onClick={() => setAll(true)}>
            {common.more(files.length - shown.length)}
          </button>
        </li>
      )}
    </ul>
  );
}
