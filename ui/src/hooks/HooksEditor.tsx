import { keepPreviousData, useMutation } from "@tanstack/react-query";
import { type ReactNode, useRef, useState } from "react";
import { closeOverlay } from "../components/Dialog";
import { FormDialog, SaveButtons } from "../components/FormDialog";
import { SourceField, selectLine } from "../components/SourceField";
import { FailureNotice } from "../components/States";
import { call } from "../ipc/call";
import { useCall } from "../ipc/queries";
import { Problems } from "./Problems";
import { s } from "./strings";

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
      <SourceField
        ref={area}
        label="hooks.json"
        hint={s.editHint}
        text={text}
        line={line}
        onChange={setText}
      />
    </FormDialog>
  );
}
