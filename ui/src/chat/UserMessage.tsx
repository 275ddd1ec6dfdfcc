import { Pencil } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useState } from "react";
import { Button, IconButton } from "../components/Button";
import { GrowingText } from "../components/Fields";
import { Sent } from "../files/Attachments";
import { common } from "../i18n/common";
import type { Turn } from "../ipc/bindings";
import { s } from "./strings";
import { resend } from "./turns";

/** The core names a message that is only files after them. */
function hasWords({ message, attached }: Turn): boolean {
  return message !== attached.map(({ label }) => label).join(", ");
}

export function UserMessage({ turn, editable }: { turn: Turn; editable: boolean }): ReactNode {
  const [edited, setEdited] = useState<string | null>(null);
  const close = (): void => setEdited(null);

  function send(): void {
    if (edited?.trim()) resend(turn, edited.trim(), close);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Escape") close();
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    send();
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
      <GrowingText
        autoFocus
        aria-label={s.editedMessage}
        value={edited}
        onChange={(event) => setEdited(event.target.value)}
        onKeyDown={onKeyDown}
        onFocus={({ target }) => target.setSelectionRange(edited.length, edited.length)}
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
