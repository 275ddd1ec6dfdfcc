import { Bot, Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Action } from "../app/actions";
import { openChat, showChat } from "../chat/actions";
import { s as chatStrings } from "../chat/strings";
import { Choices } from "../components/Choices";
import { closeOverlay, Dialog, showOverlay } from "../components/Dialog";
import { toastFailure } from "../components/toasts";
import { common } from "../i18n/common";
import { say } from "../i18n/strings";
import type { ChatId, DefinitionRow } from "../ipc/bindings";
import { call } from "../ipc/call";
import { cached, useCall } from "../ipc/queries";
import { matches } from "../lib/matches";
import { s } from "./strings";

/** With no agent, the chat goes back to the assistant. */
export function giveChat(chat: ChatId, agent: string | null): void {
  call("give_chat", { chat, agent }).then(() => showChat(chat), toastFailure);
}

function AgentPicker({ chat }: { chat: ChatId }): ReactNode {
  const [text, setText] = useState("");
  const holder = useCall("holder", { chat }).data;
  const isNamed = ({ name, title }: DefinitionRow): boolean =>
    matches(`${say(title)} ${name}`, text);
  const choices = (useCall("agents", {}).data ?? [])
    .filter(
      ({ name, title, description, problem }) =>
        !problem && matches(`${say(title)} ${name} ${say(description)}`, text),
    )
    .sort((a, b) => Number(isNamed(b)) - Number(isNamed(a)))
    .map(({ id, name, title, description }) => ({
      id,
      label: say(title),
      icon: Bot,
      detail: say(description),
      checked: name === holder,
      run: () => {
        closeOverlay();
        giveChat(chat, name);
      },
    }));
  return (
    <Dialog title={s.give} shape="bare">
      <Choices
        label={s.give}
        placeholder={s.find}
        text={text}
        onText={setText}
        choices={choices}
        empty={common.noMatch}
      />
    </Dialog>
  );
}

export function agentActions(): Action[] {
  const chat = openChat();
  if (!chat) return [];
  const group = chatStrings.assistant;
  const holder = cached("holder", { chat });
  const give = {
    group,
    label: `${s.give}…`,
    icon: Bot,
    run: () => showOverlay(<AgentPicker chat={chat} />),
  };
  if (!holder) return [give];
  return [give, { group, label: s.takeBack, icon: Undo2, run: () => giveChat(chat, null) }];
}
