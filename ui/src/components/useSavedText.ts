import { type ChangeEvent, useRef, useState } from "react";
import { useOnLeaving } from "../lib/useOnLeaving";

export interface Bound {
  value: string;
  onChange: (event: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) => void;
  onBlur: () => void;
}

/**
 * Binds a field to stored text. What is typed is saved on leaving the field, and also if the field
 * goes away first. It stays in the field until the stored text changes, so a refusal loses nothing.
 */
export function useSavedText(stored: string, save: (text: string) => void): Bound {
  const [typed, setTyped] = useState<{ text: string; over: string } | null>(null);
  const unsaved = useRef<string | null>(null);
  if (typed && typed.over !== stored && unsaved.current === null) setTyped(null);

  function commit(): void {
    if (unsaved.current !== null && unsaved.current !== stored) save(unsaved.current);
    unsaved.current = null;
  }
  useOnLeaving(commit);

  return {
    value: typed?.text ?? stored,
    onChange({ target }): void {
      unsaved.current = target.value;
      setTyped({ text: target.value, over: stored });
    },
    onBlur: commit,
  };
}
