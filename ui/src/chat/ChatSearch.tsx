import "./chat-list.css";
import { keepPreviousData } from "@tanstack/react-query";
import { Search } from "lucide-react";
import { type ReactNode, useState } from "react";
import { SearchBox } from "../components/Fields";
import { Empty, Pending } from "../components/States";
import { common } from "../i18n/common";
import type { Chat } from "../ipc/bindings";
import { useCall } from "../ipc/queries";
import { matches } from "../lib/matches";
import { useSettled } from "../lib/useSettled";
import { focusAssistant, showChat, showTurn } from "./actions";
import { ChatList } from "./ChatList";
import { excerpt } from "./excerpt";
import { s } from "./strings";

function Found({ query, chats }: { query: string; chats: Chat[] }): ReactNode {
  const request = useCall(
    "search_chats",
    { query },
    { placeholderData: keepPreviousData, gcTime: 0 },
  );
  if (!request.data) return <Pending query={request} />;
  const passages = request.data.filter(
    ({ turn }, index, all) => all.findIndex((other) => other.turn === turn) === index,
  );
  const named = chats.filter(
    ({ id, title }) => matches(title, query) && passages.every(({ chat }) => chat !== id),
  );
  if (passages.length + named.length === 0)
    return <Empty icon={Search} title={common.noMatch} hint={common.noMatchHint} />;
  return (
    <ul className="chat-list chat-column" aria-label={s.found}>
      {named.map(({ id, title }) => (
        <li key={`chat ${id}`}>
          <button type="button" className="passage" onClick={() => showChat(id)}>
            <span className="clip">{title}</span>
          </button>
        </li>
      ))}
      {passages.map(({ chat, turn, title, text }) => {
        const [before, found, after] = excerpt(text, query);
        return (
          <li key={turn}>
            <button type="button" className="passage" onClick={() => showTurn(chat, turn)}>
              <span className="clip">{title}</span>
              <span className="muted small passage-text">
                {before}
                <mark>{found}</mark>
                {after}
              </span>
            </button>
          </li>
        );
      })}
    </ul>
  );
}

/** The saved chats, or the turns in them that match what is typed. */
export function ChatSearch({ chats }: { chats: Chat[] }): ReactNode {
  const [typed, setTyped] = useState("");
  const query = useSettled(typed.trim());
  return (
    <>
      {chats.length > 0 && (
        <div className="chat-column chat-search">
          <SearchBox
            autoFocus
            label={s.search}
            value={typed}
            onChange={setTyped}
            onKeyDown={({ key }) => key === "Escape" && (typed ? setTyped("") : focusAssistant())}
          />
        </div>
      )}
      {query ? (
        <Found query={query} chats={chats} />
      ) : (
        <ChatList chats={chats.filter((chat) => !chat.unattended)} />
      )}
    </>
  );
}
