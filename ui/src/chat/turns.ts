/** Keeps the window's copy of each turn in step with the core, where its state lives. */

import { askChoice } from "../components/prompts";
import { toastFailure } from "../components/toasts";
import type { Event, Turn, TurnId } from "../ipc/bindings";
import { call } from "../ipc/call";
import { cached, refresh, setCached } from "../ipc/queries";
import { currentFocus } from "../tasks/state";
import type { ChatKey } from "./state";
import { s } from "./strings";

const FRAME_MS = 50;

export function turnsOf(chat: ChatKey): Turn[] {
  return (chat && cached("turns", { chat })) || [];
}

export function isRunning(chat: ChatKey): boolean {
  return turnsOf(chat).at(-1)?.state === "running";
}

/** Turns being fetched, and whether each has moved on since. */
const following = new Map<TurnId, boolean>();

/** Fetches a turn again: one request at a time, and at most twenty a second. */
async function follow(id: TurnId): Promise<void> {
  const busy = following.has(id);
  following.set(id, true);
  if (busy) return;
  while (following.get(id)) {
    following.set(id, false);
    // It fails when the turn was dropped meanwhile, and then there is nothing to show.
    const turn = await call("turn", { id }).catch(() => null);
    // A sub-agent's turn is in no chat on screen, and is kept by itself.
    if (turn && cached("turn", { id })) setCached("turn", { id }, turn);
    const turns = turnsOf(turn?.chat ?? null);
    if (turn && turns.some((other) => other.id === id)) {
      setCached(
        "turns",
        { chat: turn.chat },
        turns.map((other) => (other.id === id ? turn : other)),
      );
    }
    await new Promise((resume) => setTimeout(resume, FRAME_MS));
  }
  following.delete(id);
}

export function followTurns(event: Event): void {
  if (event.type !== "turn") return;
  const { type } = event.event;
  if (type === "started" || type === "ended")
    void refresh("turns", "turn", "questions", "loaded_skill", "plan", "workflow_runs");
  // A chat that is out of sight is not refreshed, and may have a message waiting for the end.
  if (type !== "started") void follow(event.turn);
  if (type === "tool_result") void refresh("plan", "holder");
  if (type === "question" || type === "answered") void refresh("questions");
}

export function retry(turn: Turn): void {
  call("retry", { turn: turn.id, focus: currentFocus() }).catch(toastFailure);
}

/** Replaces a turn and all after it, first asking if that costs later messages or leaves changes. */
export function resend(turn: Turn, text: string, onSent?: () => void): void {
  function send(undo_changes: boolean): void {
    call("resend", { turn: turn.id, text, focus: currentFocus(), undo_changes }).then(
      onSent,
      toastFailure,
    );
  }
  const turns = turnsOf(turn.chat);
  const first = turn.replaces ?? turn.id;
  const dropped = turns.slice(turns.findIndex(({ id }) => id === first));
  // A replacement that failed is no message of its own.
  const later = dropped.slice(1).filter(({ replaces }) => replaces !== first).length;
  if (dropped.some(({ receipt }) => receipt.count > 0 && !receipt.undone)) {
    const [title, body] =
      later > 0
        ? [s.replaceTitle, s.sentences(s.laterGo(later), s.undoFirstBody)]
        : [s.undoFirstTitle, s.undoFirstBody];
    askChoice(title, body, [
      { label: s.keepChanges, run: () => send(false) },
      { label: s.undoChanges, run: () => send(true) },
    ]);
  } else if (later > 0) {
    askChoice(s.replaceTitle, s.laterGo(later), [{ label: s.replace, run: () => send(false) }]);
  } else {
    send(false);
  }
}
