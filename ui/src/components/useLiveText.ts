import { useRef, useState } from "react";
import { useOnLeaving } from "../lib/useOnLeaving";
import type { Bound } from "./useSavedText";

/** The longest that a key goes unsaved. */
const SAVE_AFTER_MS = 400;

/** Resolves once the stored text has been read again, and says whether the text was taken. */
type Save = (text: string, finished: boolean) => Promise<boolean>;

function wordsOf(text: string): string {
  return text.trim().split(/\s+/).join(" ");
}

/**
 * Binds a field to stored text that is saved while it is typed, so that a crash loses next to
 * nothing, and once more as `finished` when the field is left. Refused text stays in the field.
 */
export function useLiveText(stored: string, save: Save): Bound {
  const [typed, setTyped] = useState<{ text: string; over: string } | null>(null);
  const work = useRef({
    text: null as string | null,
    timer: undefined as number | undefined,
    saves: Promise.resolve(),
    unanswered: 0,
  }).current;
  const isSaved = (): boolean => work.timer === undefined && work.unanswered === 0;
  // A change made elsewhere replaces what was typed, but a trimmed copy of it must not.
  if (typed && typed.over !== stored) {
    const isOwn = !isSaved() || wordsOf(typed.text) === wordsOf(stored);
    setTyped(isOwn ? { ...typed, over: stored } : null);
    if (!isOwn) work.text = null;
  }

  function send(finished: boolean): void {
    const { text } = work;
    clearTimeout(work.timer);
    work.timer = undefined;
    if (text === null) return;
    if (finished) work.text = null;
    work.unanswered++;
    work.saves = work.saves.then(async () => {
      const taken = await save(text, finished);
      work.unanswered--;
      if (taken && finished && isSaved()) setTyped(null);
    });
  }
  useOnLeaving(() => send(true));

  return {
    value: typed?.text ?? stored,
    onChange({ target }): void {
      work.text = target.value;
      work.timer ??= window.setTimeout(() => send(false), SAVE_AFTER_MS);
      setTyped({ text: target.value, over: stored });
    },
    onBlur: () => send(true),
  };
}
