import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useRef, useState } from "react";
import { Button } from "../components/Button";
import { closeOverlay, showOverlay } from "../components/Dialog";
import { FormDialog } from "../components/FormDialog";
import { SourceField, selectLine } from "../components/SourceField";
import { FailureNotice } from "../components/States";
import { lineIn } from "../definitions/Editor";
import { s as definitions } from "../definitions/strings";
import { common } from "../i18n/common";
import type { CaseCandidate, OwnCase } from "../ipc/bindings";
import { call } from "../ipc/call";
import { s } from "./strings";

interface Props {
  title: string;
  original: string;
  action: string;
  save: (text: string) => Promise<unknown>;
}

function CaseEditor({ title, original, action, save }: Props): ReactNode {
  const [text, setText] = useState(original);
  const area = useRef<HTMLTextAreaElement>(null);
  const saving = useMutation({ mutationFn: () => save(text), onSuccess: closeOverlay });
  const line = saving.error && lineIn(saving.error.message);
  const goToLine = line && (
    <Button onClick={() => selectLine(area.current, line)}>{definitions.goToLine(line)}</Button>
  );
  return (
    <FormDialog
      title={title}
      shape="wide"
      unsaved={text !== original}
      outcome={saving.error && <FailureNotice failure={saving.error}>{goToLine}</FailureNotice>}
      onSubmit={saving.mutate}
      footer={
        <>
          <Button onClick={closeOverlay}>{common.cancel}</Button>
          <Button type="submit" look="primary" busy={saving.isPending}>
            {action}
          </Button>
        </>
      }
    >
      <SourceField ref={area} label={s.caseText} hint={s.caseHint} text={text} onChange={setText} />
    </FormDialog>
  );
}

export function writeCase(starter: string): void {
  const save = (text: string): Promise<unknown> => call("save_case", { id: null, text });
  showOverlay(<CaseEditor title={s.newCase} original={starter} action={common.save} save={save} />);
}

export function editCase({ id, name, text: original }: OwnCase): void {
  const save = (text: string): Promise<unknown> => call("save_case", { id, text });
  showOverlay(
    <CaseEditor title={s.editCase(name)} original={original} action={common.save} save={save} />,
  );
}

export function reviewCandidate({ turn, draft }: CaseCandidate): void {
  const save = (text: string): Promise<unknown> => call("accept_candidate", { turn, text });
  showOverlay(<CaseEditor title={s.reviewTitle} original={draft} action={s.accept} save={save} />);
}
