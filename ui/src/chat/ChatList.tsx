import { Ellipsis, History, Pencil, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, IconButton } from "../components/Button";
import { showOverlay } from "../components/Dialog";
import { Menu, type MenuItem } from "../components/Menu";
import { askName } from "../components/prompts";
import { Empty } from "../components/States";
import { common } from "../i18n/common";
import { dayLabel, localWhen } from "../i18n/dates";
import type { Chat } from "../ipc/bindings";
import { call } from "../ipc/call";
import { showChat } from "./actions";
import { DeleteChat } from "./DeleteChat";
import { currentChat } from "./state";
import { s } from "./strings";

const PAGE = 100;

function menuOf(chat: Chat): MenuItem[] {
  return [
    {
      label: common.rename,
      icon: Pencil,
      run: () =>
        askName({
          title: s.renameChat,
          label: s.chatName,
          initial: chat.title,
          save: (title) => call("rename_chat", { chat: chat.id, title }),
        }),
    },
    {
      label: `${common.delete}…`,
      icon: Trash2,
      run: () => showOverlay(<DeleteChat chat={chat} />),
    },
  ];
}

export function ChatList({ chats }: { chats: Chat[] }): ReactNode {
  const [shown, setShown] = useState(PAGE);
  if (chats.length === 0) return <Empty icon={History} title={s.noChats} hint={s.noChatsHint} />;
  return (
    <ul className="chat-list chat-column" aria-label={s.chats}>
      {chats.slice(0, shown).map((chat) => (
        <li key={chat.id} className="inline" aria-current={chat.id === currentChat.get()}>
          <button type="button" className="grow clip" onClick={() => showChat(chat.id)}>
            {chat.title}
          </button>
          <span className="muted small">{dayLabel(localWhen(chat.updated))}</span>
          <Menu items={menuOf(chat)}>
            <IconButton icon={Ellipsis} label={common.optionsFor(chat.title)} />
          </Menu>
        </li>
      ))}
      {chats.length > shown && (
        <li>
          <Button look="quiet" onClick={() => setShown(shown + PAGE)}>
            {common.older}
          </Button>
        </li>
      )}
    </ul>
  );
}
