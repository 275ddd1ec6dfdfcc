/** What is typed in "Edit and resend". The core keeps it, so it outlasts the pane and the window. */

import { toastFailure } from "../components/toasts";
import type { Event, Turn, TurnId } from "../ipc/bindings";
import { call } from "../ipc/call";
import { createStore, useSelected } from "../lib/store";

/** What this page has typed, which is newer than its copy of the turn. Null is a closed editor. */
const edits = createStore<ReadonlyMap<TurnId, string | null>>(new Map());
const saving = new Set<TurnId>();

export function useEdit({ id, edit }: Turn): string | null {
  const typed = useSelected(edits, (all) => all.get(id));
  return typed === undefined ? edit : typed;
}

export function setEdit(turn: TurnId, text: string | null): void {
  edits.set(new Map(edits.get()).set(turn, text));
  if (!saving.has(turn)) save(turn).catch(toastFailure);
}

/** One request at a time, until the core has the latest text. */
async function save(turn: TurnId): Promise<void> {
  const latest = (): string | null => edits.get().get(turn) ?? null;
  saving.add(turn);
  try {
    let text: string | null;
    do {
      text = latest();
      await call("save_edit", { turn, text });
    } while (text !== latest());
  } finally {
    saving.delete(turn);
  }
}

/** Forgetting may have erased words from a saved edit, and the copy here must not bring them back. */
export function rereadEdits(event: Event): void {
  if (event.type !== "changed" || event.topic !== "all") return;
  for (const [id, typed] of edits.get()) {
    if (typed === null || saving.has(id)) continue;
    function adopt(saved: string | null): void {
      if (edits.get().get(id) === typed) edits.set(new Map(edits.get()).set(id, saved));
    }
    call("turn", { id }).then(
      ({ edit }) => adopt(edit),
      () => adopt(null),
    );
  }
}
