import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, IconButton } from "../components/Button";
import { size } from "../i18n/amounts";
import { common } from "../i18n/common";
import type { FileLink } from "../ipc/bindings";
import { openFile, saveCopy } from "./actions";
import { FileIcon } from "./FileIcon";
import { nameOf } from "./paths";
import { s } from "./strings";
import "./files.css";

const FIRST_SHOWN = 4;

/** Files to open or save. `files` are the first of `count`. */
export function FileList({
  label,
  files,
  count = files.length,
}: {
  label: string;
  files: FileLink[];
  count?: number;
}): ReactNode {
  const [all, setAll] = useState(false);
  const shown = all ? files : files.slice(0, FIRST_SHOWN);
  return (
    <ul className="made-files" aria-label={label}>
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
      {count > shown.length && (
        <li className="small">
          <button type="button" className="muted" disabled={all} onClick={() => setAll(true)}>
            {common.more(count - shown.length)}
          </button>
        </li>
      )}
    </ul>
  );
}
