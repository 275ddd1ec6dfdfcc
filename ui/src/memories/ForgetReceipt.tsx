import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { deleteChat } from "../chat/private";
import { Button } from "../components/Button";
import { closeOverlay } from "../components/Dialog";
import { FormDialog } from "../components/FormDialog";
import { FailureNotice } from "../components/States";
import { common } from "../i18n/common";
import { localWhen, whenLabel } from "../i18n/dates";
import { number, say } from "../i18n/strings";
import type { Chat, ForgetReceipt, Trace } from "../ipc/bindings";
import { useCall } from "../ipc/queries";
import { Leftovers } from "./Leftovers";
import { s } from "./strings";
import "../components/entries.css";
import "./memories.css";

const CLEANED_LATER = ["backups", "free_space"];

export function Traces({ title, traces }: { title: string; traces: Trace[] }): ReactNode {
  if (traces.length === 0) return null;
  return (
    <section aria-label={title}>
      <h4 className="list-heading">{title}</h4>
      <ul className="traces">
        {traces.map(({ place, label, count, names }) => (
          <li key={place}>
            <span>{say(label)}</span>
            <span className="muted">{number(count)}</span>
            {names.length > 0 && <span className="muted">{common.list(names)}</span>}
          </li>
        ))}
      </ul>
    </section>
  );
}

function UsedIn({ chats }: { chats: Chat[] }): ReactNode {
  const existing = useCall("chats", {}).data ?? chats;
  const remaining = chats.filter(({ id }) => existing.some((chat) => chat.id === id));
  const deleting = useMutation({
    async mutationFn(chosen: Chat[]): Promise<void> {
      for (const { id } of chosen) await deleteChat(id);
    },
  });
  return (
    <section aria-label={s.usedIn}>
      <h4 className="list-heading">{s.usedIn}</h4>
      <p className="small">{s.usedInHint}</p>
      <ul className="used-in">
        {chats.map((chat) => (
          <li key={chat.id} className="inline">
            {remaining.includes(chat) ? (
              <>
                <span className="grow clip">{chat.title}</span>
                <span className="muted small">{whenLabel(localWhen(chat.updated))}</span>
                <Button
                  aria-label={s.deleteChat(chat.title)}
                  disabled={deleting.isPending}
                  onClick={() => deleting.mutate([chat])}
                >
                  {common.delete}
                </Button>
              </>
            ) : (
              <>
                <s className="grow clip muted">{chat.title}</s>
                <span className="muted small">{s.deleted}</span>
              </>
            )}
          </li>
        ))}
      </ul>
      {remaining.length > 1 && (
        <Button busy={deleting.isPending} onClick={() => deleting.mutate(remaining)}>
          {s.deleteChats(remaining.length)}
        </Button>
      )}
      {deleting.error && <FailureNotice failure={deleting.error} />}
    </section>
  );
}

export function ForgetReceiptDialog({
  receipt: { erased, left, unerasable, chats, out_of_reach, cleaning },
}: {
  receipt: ForgetReceipt;
}): ReactNode {
  const later = cleaning ? erased.filter(({ place }) => CLEANED_LATER.includes(place)) : [];
  return (
    <FormDialog
      title={s.forgotten}
      onSubmit={closeOverlay}
      footer={
        <Button autoFocus type="submit" look="primary">
          {common.done}
        </Button>
      }
    >
      <Leftovers files={unerasable} offer />
      <Traces title={s.erased} traces={erased.filter((trace) => !later.includes(trace))} />
      <Traces title={s.erasedLater} traces={later} />
      <Traces title={s.left} traces={left} />
      {chats.length > 0 && <UsedIn chats={chats} />}
      <section aria-label={s.outOfReach}>
        <h4 className="list-heading">{s.outOfReach}</h4>
        <ul className="traces">
          {out_of_reach.map((text) => (
            <li key={text.en}>{say(text)}</li>
          ))}
        </ul>
      </section>
    </FormDialog>
  );
}
