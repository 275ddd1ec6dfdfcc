import type { ReactNode } from "react";
import { Button } from "../components/Button";
import { closeOverlay, Dialog } from "../components/Dialog";
import { FailureNotice } from "../components/States";
import { toastFailure } from "../components/toasts";
import { FileList } from "../files/FileList";
import { common } from "../i18n/common";
import type { Chat } from "../ipc/bindings";
import { useCall } from "../ipc/queries";
import { deleteChat } from "./private";
import { s } from "./strings";

/** Asks before a chat is deleted, and offers a last chance to save the files that go with it. */
export function DeleteChat({ chat: { id, title } }: { chat: Chat }): ReactNode {
  const { data, error, isPending } = useCall("chat_files", { chat: id }, { gcTime: 0 });
  function remove(): void {
    closeOverlay();
    deleteChat(id).catch(toastFailure);
  }
  return (
    <Dialog title={s.deleteChat}>
      <p className="muted">{s.deleteBody(title)}</p>
      {error && <FailureNotice failure={error} />}
      {data && data.count > 0 && (
        <>
          <p>{s.filesGoToo(data.count)}</p>
          <FileList label={s.chatFiles} files={data.files} count={data.count} />
        </>
      )}
      {data && data.unsent.length > 0 && (
        <p className="muted">{s.unsentGoToo(common.list(data.unsent))}</p>
      )}
      <footer>
        <Button onClick={closeOverlay}>{common.cancel}</Button>
        <Button look="primary" disabled={isPending} onClick={remove}>
          {common.delete}
        </Button>
      </footer>
    </Dialog>
  );
}
