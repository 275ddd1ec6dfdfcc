/** A turn waits on its question, so one is pointed out for as long as it cannot be seen. */

import { assistantPane } from "../app/layout";
import { dismiss, toast } from "../components/toasts";
import { common } from "../i18n/common";
import type { ChatId, Event, TurnId } from "../ipc/bindings";
import { showChat } from "./actions";
import { currentChat, showingChats } from "./state";
import { s } from "./strings";

const waiting = new Map<TurnId, { chat: ChatId; seen: boolean }>();

function slotOf(turn: TurnId): string {
  return `question-${turn}`;
}

function point(): void {
  const open = assistantPane.get() !== "hidden" && !showingChats.get() && currentChat.get();
  for (const [turn, question] of waiting) {
    const seen = question.chat === open;
    if (seen) dismiss(slotOf(turn));
    // Only as it goes out of sight, so that a toast that was closed stays closed.
    else if (question.seen) {
      const actions = [{ label: common.show, run: () => showChat(question.chat) }];
      toast({ slot: slotOf(turn), message: s.waitingForYou, sticky: true, actions });
    }
    question.seen = seen;
  }
}

for (const store of [assistantPane, showingChats, currentChat]) store.subscribe(point);

export function pointToQuestion(event: Event): void {
  if (event.type !== "turn") return;
  const { type } = event.event;
  if (type === "question") {
    waiting.set(event.turn, { chat: event.chat, seen: true });
    point();
  } else if (type === "answered" || type === "ended") {
    waiting.delete(event.turn);
    dismiss(slotOf(event.turn));
  }
}
