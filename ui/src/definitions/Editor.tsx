import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useRef, useState } from "react";
import { Button } from "../components/Button";
import { closeOverlay, showOverlay } from "../components/Dialog";
import { FormDialog, SaveButtons } from "../components/FormDialog";
import { SourceField, selectLine } from "../components/SourceField";
import { FailureNotice } from "../components/States";
import { toastFailure } from "../components/toasts";
import type { DefinitionRow, Text } from "../ipc/bindings";
import { call } from "../ipc/call";
import { s } from "./strings";

/** A kind of thing that is defined by a file, and what to say of it. */
export interface Kind {
  kind: "agent" | "workflow";
  words: { hint: string; create: string; editHint: string; starter: string };
}

/** The line that a problem names, if it names one. */
export function lineIn({ en }: Text): number | undefined {
  return Number(/\bline (\d+)/i.exec(en)?.[1]) || undefined;
}

interface Props extends Kind {
  /** Absent for a new one. */
  row?: DefinitionRow;
  original: string;
  line?: number;
}

function Editor({ kind, words, row, original, line }: Props): ReactNode {
  const [text, setText] = useState(original);
  const area = useRef<HTMLTextAreaElement>(null);
  const saving = useMutation({
    mutationFn: () =>
      call(`save_${kind}`, { id: row?.id ?? null, text, previous: row ? original : null }),
    onSuccess: closeOverlay,
  });
  const problem = saving.error ?? row?.problem;
  const faulty = problem && lineIn(problem.message);
  return (
    <FormDialog
      title={row ? s.editTitle(row.name) : words.create}
      shape="wide"
      unsaved={text !== original}
      outcome={
        problem && (
          <FailureNotice failure={problem}>
            {faulty && (
              <Button onClick={() => selectLine(area.current, faulty)}>{s.goToLine(faulty)}</Button>
            )}
          </FailureNotice>
        )
      }
      onSubmit={saving.mutate}
      footer={<SaveButtons disabled={Boolean(row) && text === original} busy={saving.isPending} />}
    >
      {row?.built_in && <p className="muted">{s.copyHint}</p>}
      <SourceField
        ref={area}
        label={s.file}
        hint={words.editHint}
        text={text}
        line={line}
        onChange={setText}
      />
    </FormDialog>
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
