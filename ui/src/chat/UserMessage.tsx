import { Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { wantedFocus } from "../app/layout";
import { Button, IconButton } from "../components/Button";
import { Rewording } from "../components/Rewording";
import { Sent } from "../files/Attachments";
import { common } from "../i18n/common";
import type { Turn } from "../ipc/bindings";
import { setEdit, useEdit } from "./edits";
import { s } from "./strings";
import { resend } from "./turns";

/** The core names a message that is only files after them. */
function hasWords({ message, attached }: Turn): boolean {
  return message !== attached.map(({ label }) => label).join(", ");
}

export function UserMessage({ turn, editable }: { turn: Turn; editable: boolean }): ReactNode {
  const edited = useEdit(turn);
  const setEdited = (text: string | null): void => setEdit(turn.id, text);

  function close(): void {
    setEdited(null);
    wantedFocus.set("composer");
  }

  function send(): void {
    if (editable && edited?.trim()) resend(turn, edited.trim(), close);
  }

  if (edited === null) {
    return (
      <>
        <Sent turn={turn} />
        {hasWords(turn) && (
          <div className="said">
            {editable && (
              <IconButton icon={Pencil} label={s.edit} onClick={() => setEdited(turn.message)} />
            )}
            <p>{turn.message}</p>
          </div>
        )}
      </>
    );
  }
  return (
    <div className="composer-box">
      <Rewording
        className=""
        label={s.editedMessage}
        text={edited}
        onChange={setEdited}
        onSave={send}
        onCancel={close}
      />
      <div className="inline">
        <span className="grow" />
        <Button look="quiet" onClick={close}>
          {common.cancel}
        </Button>
        <Button look="primary" disabled={!edited.trim() || !editable} onClick={send}>
          {s.resend}
        </Button>
      </div>
    </div>
  );
}
