import type { ReactNode } from "react";
import { showOverlay } from "../components/Dialog";
import { SourceDialog } from "../components/SourceDialog";
import { toastFailure } from "../components/toasts";
import { common } from "../i18n/common";
import type { DefinitionRow } from "../ipc/bindings";
import { call } from "../ipc/call";
import { s } from "./strings";

/** A kind of thing that is defined by a file, and what to say of it. */
export interface Kind {
  kind: "agent" | "workflow";
  words: { hint: string; create: string; editHint: string; starter: string };
}

interface Props extends Kind {
  /** Absent for a new one. */
  row?: DefinitionRow;
  original: string;
  line?: number;
}

function Editor({ kind, words, row, original, line }: Props): ReactNode {
  return (
    <SourceDialog
      title={row ? common.editTitle(row.name) : words.create}
      note={row?.built_in ? s.copyHint : undefined}
      label={s.file}
      hint={words.editHint}
      original={original}
      stored={Boolean(row)}
      problem={row?.problem}
      line={line}
      save={(text) =>
        call(`save_${kind}`, { id: row?.id ?? null, text, previous: row ? original : null })
      }
    />
  );
}

export function create(of: Kind): void {
  showOverlay(<Editor {...of} original={of.words.starter} />);
}

export function edit(of: Kind, row: DefinitionRow, line?: number): void {
  call(`read_${of.kind}`, { id: row.id }).then(
    (text) => showOverlay(<Editor {...of} row={row} original={text} line={line} />),
    toastFailure,
  );
}
