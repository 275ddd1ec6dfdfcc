import {
  HatGlasses,
  History,
  Maximize2,
  MessageSquare,
  ScanSearch,
  Square,
  SquarePen,
} from "lucide-react";
import type { Action } from "../app/actions";
import { assistantPane, wantedFocus } from "../app/layout";
import { toastFailure } from "../components/toasts";
import { inspect } from "../inspector/actions";
import type { ChatId, TurnId, Upload } from "../ipc/bindings";
import { call } from "../ipc/call";
import { attach, enqueue, outboxOf, write } from "./outbox";
import { startPrivateChat } from "./private";
import { type ChatKey, currentChat, showingChats, wantedTurn } from "./state";
import { s } from "./strings";
import { isRunning, turnsOf } from "./turns";

export function focusAssistant(): void {
  if (assistantPane.get() === "hidden") assistantPane.set("beside");
  showingChats.set(false);
  wantedFocus.set("composer");
}

export function showChat(chat: ChatKey): void {
  currentChat.set(chat);
  focusAssistant();
}

export function showTurn(chat: ChatId, turn: TurnId | null): void {
  wantedTurn.set(turn);
  showChat(chat);
}

export function showPrivateChat(): void {
  startPrivateChat().then(focusAssistant, toastFailure);
}

export function openChat(): ChatKey {
  const open = currentChat.get();
  return open === "latest" ? null : open;
}

export function attachToOpenChat(files: Promise<Upload>[]): void {
  const chat = openChat();
  void attach(chat, files);
  showChat(chat);
}

/** Puts words before whatever is typed in the open chat. */
export function beginMessage(words: string): void {
  const chat = openChat();
  write(chat, words + outboxOf(chat).text);
  showChat(chat);
}

/** Sends words in the open chat, leaving what is typed there alone. */
export function sendMessage(text: string): void {
  const chat = openChat();
  showChat(chat);
  enqueue(chat, text);
}

export function toggleFull(): void {
  assistantPane.set(assistantPane.get() === "full" ? "beside" : "full");
  focusAssistant();
}

export function stopReply(chat: ChatKey): void {
  if (chat) call("stop", { chat }).catch(toastFailure);
}

function toggleAssistant(): void {
  if (document.activeElement?.closest(".composer")) assistantPane.set("hidden");
  else focusAssistant();
}

function showChats(): void {
  if (assistantPane.get() === "hidden") assistantPane.set("beside");
  showingChats.set(true);
}

export function chatActions(): Action[] {
  const group = s.assistant;
  const chat = currentChat.get();
  const last = turnsOf(chat).at(-1);
  return [
    { group, label: s.toggle, icon: MessageSquare, chords: ["Mod+J"], run: toggleAssistant },
    {
      group,
      label: assistantPane.get() === "full" ? s.unfill : s.fill,
      icon: Maximize2,
      chords: ["Mod+Shift+J"],
      run: toggleFull,
    },
    {
      group,
      label: s.newChat,
      icon: SquarePen,
      chords: ["Mod+Shift+O"],
      run: () => showChat(null),
    },
    { group, label: s.newPrivate, icon: HatGlasses, chords: ["Mod+Shift+P"], run: showPrivateChat },
    {
      group,
      label: s.inspectLast,
      icon: ScanSearch,
      disabled: !last,
      run: () => last && inspect(last),
    },
    { group, label: s.chats, icon: History, chords: ["Mod+Shift+H"], run: showChats },
    {
      group,
      label: s.stop,
      icon: Square,
      chords: ["Mod+."],
      disabled: !isRunning(chat),
      run: () => stopReply(chat),
    },
  ];
}
