import {
  HatGlasses,
  History,
  Maximize2,
  Minimize2,
  PanelRightClose,
  SquarePen,
} from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { HolderStrip } from "../agents/Holder";
import { assistantPane } from "../app/layout";
import { IconButton } from "../components/Button";
import { Boundary, Pending } from "../components/States";
import { useCall } from "../ipc/queries";
import { useStore } from "../lib/store";
import { showChat, showPrivateChat, toggleFull } from "./actions";
import { ChatSearch } from "./ChatSearch";
import { Composer } from "./Composer";
import { Conversation } from "./Conversation";
import { Invitation } from "./Invitation";
import { sweepPrivateChats } from "./private";
import { currentChat, privateChat, showingChats } from "./state";
import { s } from "./strings";
import "./chat.css";

export function ChatPane(): ReactNode {
  const key = useStore(currentChat);
  const listing = useStore(showingChats);
  const full = useStore(assistantPane) === "full";
  const chats = useCall("chats", {});
  const chat = chats.data?.find(({ id }) => id === key);
  const isPrivate = useStore(privateChat) !== null;
  const title = isPrivate ? s.private : (chat?.title ?? s.assistant);

  const unchosen = key === "latest";

  // The remembered chat may have been deleted, here or from the command line.
  useEffect(() => {
    if (!chats.data) return;
    sweepPrivateChats(chats.data);
    const remembered = currentChat.get();
    if (remembered === privateChat.get()) return;
    if (unchosen)
      currentChat.set(chats.data.find((chat) => !chat.private && !chat.unattended)?.id ?? null);
    else if (!chats.data.some(({ id }) => id === remembered)) currentChat.set(null);
  }, [chats.data, unchosen]);

  function body(): ReactNode {
    if (!chats.data || unchosen) return <Pending query={chats} />;
    if (listing) return <ChatSearch chats={chats.data.filter((chat) => !chat.private)} />;
    return (
      <>
        {key === null ? <Invitation /> : <Conversation key={key} chat={key} />}
        <Composer chat={key} model={chat?.model ?? null} />
      </>
    );
  }

  return (
    <aside className="chat" aria-label={s.assistant} data-own-keys>
      <header>
        <h3 className="grow clip">{listing ? s.chats : title}</h3>
        <IconButton
          icon={SquarePen}
          label={s.newChat}
          chord="Mod+Shift+O"
          onClick={() => showChat(null)}
        />
        <IconButton
          icon={HatGlasses}
          label={s.newPrivate}
          chord="Mod+Shift+P"
          onClick={showPrivateChat}
        />
        <IconButton
          icon={History}
          label={s.chats}
          aria-pressed={listing}
          onClick={() => showingChats.set(!listing)}
        />
        <IconButton
          icon={full ? Minimize2 : Maximize2}
          label={full ? s.unfill : s.fill}
          chord="Mod+Shift+J"
          onClick={toggleFull}
        />
        <IconButton
          icon={PanelRightClose}
          label={s.hide}
          chord="Mod+J"
          onClick={() => assistantPane.set("hidden")}
        />
      </header>
      {isPrivate && !listing && (
        <div className="private-strip inline small" role="note" aria-label={s.private}>
          <HatGlasses />
          <span className="grow">{s.privateNote}</span>
          <button type="button" className="link" onClick={() => showChat(null)}>
            {s.leave}
          </button>
        </div>
      )}
      {key && !unchosen && !listing && <HolderStrip chat={key} />}
      <Boundary>{body()}</Boundary>
    </aside>
  );
}
