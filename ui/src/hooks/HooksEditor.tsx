import { keepPreviousData, useMutation } from "@tanstack/react-query";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { closeOverlay } from "../components/Dialog";
import { Field } from "../components/Fields";
import { FormDialog, SaveButtons } from "../components/FormDialog";
import { FailureNotice } from "../components/States";
import { call } from "../ipc/call";
import { useCall } from "../ipc/queries";
import { Problems } from "./Problems";
import { s } from "./strings";

function selectLine(area: HTMLTextAreaElement | null, line: number): void {
  if (!area) return;
  const lines = area.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  area.focus();
  area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  area.scrollTop = (area.scrollHeight * line) / lines.length - area.clientHeight / 2;
}

interface Props {
  /** The file as it was read, so that another program's edit is not overwritten. */
  previous: string;
  draft?: string;
  line?: number;
}

export function HooksEditor({ previous, draft = previous, line }: Props): ReactNode {
  const [text, setText] = useState(draft);
  const area = useRef<HTMLTextAreaElement>(null);
  const checked = useCall(
    "check_hooks",
    { text },
    { gcTime: 0, placeholderData: keepPreviousData },
  );
  const problems = checked.data ?? [];
  const saving = useMutation({
    mutationFn: () => call("save_hooks", { text, previous }),
    onSuccess: closeOverlay,
  });
  useEffect(() => {
    // The dialog takes the focus as it opens.
    const frame = requestAnimationFrame(() => line && selectLine(area.current, line));
    return () => cancelAnimationFrame(frame);
  }, [line]);
  const unsaveable = text === previous || problems.some(({ fatal }) => fatal);
  return (
    <FormDialog
      title={s.editTitle}
      shape="wide"
      unsaved={text !== draft}
      outcome={
        <>
          <Problems problems={problems} onPick={(line) => selectLine(area.current, line)} />
          {saving.error && <FailureNotice failure={saving.error} />}
        </>
      }
      onSubmit={saving.mutate}
      footer={<SaveButtons disabled={unsaveable} busy={saving.isPending} />}
    >
      <Field label="hooks.json" hint={s.editHint}>
        {(id) => (
          <textarea
            id={id}
            ref={area}
            className="input mono"
            rows={16}
            spellCheck={false}
            value={text}
            onChange={(event) => setText(event.target.value)}
          />
        )}
      </Field>
    </FormDialog>
  );
}
