import { Bot } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../components/Button";
import { useTitle } from "../definitions/useTitle";
import type { ChatId } from "../ipc/bindings";
import { useCall } from "../ipc/queries";
import { giveChat } from "./actions";
import { s } from "./strings";
import "./agents.css";

/** Under the chat's title, while an agent has the conversation. */
export function HolderStrip({ chat }: { chat: ChatId }): ReactNode {
  const holder = useCall("holder", { chat }).data;
  const title = useTitle("agent", holder ?? "");
  if (!holder) return null;
  return (
    <div className="holder inline small" role="status" aria-label={s.holder}>
      <Bot />
      <span className="grow clip">{s.talkingTo(title)}</span>
      <button type="button" className="link" onClick={() => giveChat(chat, null)}>
        {s.takeBack}
      </button>
    </div>
  );
}

export function TakeBack({ chat }: { chat: ChatId }): ReactNode {
  const holder = useCall("holder", { chat }).data;
  return holder && <Button onClick={() => giveChat(chat, null)}>{s.takeBack}</Button>;
}

export function Speaker({ name }: { name: string }): ReactNode {
  const title = useTitle("agent", name);
  return (
    <p className="speaker inline small">
      <Bot />
      {title}
    </p>
  );
}
