import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useRef, useState } from "react";
import { common } from "../i18n/common";
import type { Failure, Text } from "../ipc/bindings";
import { Button } from "./Button";
import { closeOverlay } from "./Dialog";
import { FormDialog, SaveButtons } from "./FormDialog";
import { SourceField, selectLine } from "./SourceField";
import { FailureNotice } from "./States";

/** The line that a problem names, if it names one. */
export function lineIn({ en }: Text): number | undefined {
  return Number(/\bline (\d+)/i.exec(en)?.[1]) || undefined;
}

interface Props {
  title: string;
  /** Goes above the field. */
  note?: string;
  label: string;
  hint: string;
  original: string;
  /** Whether the original is stored already, and so is not worth saving unchanged. */
  stored?: boolean;
  /** What is wrong with the original. */
  problem?: Failure | null;
  /** The line to select as it opens. */
  line?: number;
  action?: string;
  save: (text: string) => Promise<unknown>;
}

/** Edits a file's text, and leads to the line that the core refuses. */
export function SourceDialog(props: Props): ReactNode {
  const { title, note, original, stored = false, problem, action, save, ...field } = props;
  const [text, setText] = useState(original);
  const area = useRef<HTMLTextAreaElement>(null);
  const saving = useMutation({ mutationFn: () => save(text), onSuccess: closeOverlay });
  const failure = saving.error ?? problem;
  const faulty = failure && lineIn(failure.message);
  const goToLine = faulty && (
    <Button onClick={() => selectLine(area.current, faulty)}>{common.goToLine(faulty)}</Button>
  );
  return (
    <FormDialog
      title={title}
      shape="wide"
      unsaved={text !== original}
      outcome={failure && <FailureNotice failure={failure}>{goToLine}</FailureNotice>}
      onSubmit={saving.mutate}
      footer={
        <SaveButtons
          label={action}
          disabled={stored && text === original}
          busy={saving.isPending}
        />
      }
    >
      {note && <p className="muted">{note}</p>}
      <SourceField ref={area} text={text} onChange={setText} {...field} />
    </FormDialog>
  );
}
