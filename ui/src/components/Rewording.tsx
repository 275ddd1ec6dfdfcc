import type { KeyboardEvent, ReactNode } from "react";
import { GrowingText } from "./Fields";

interface Props {
  label: string;
  text: string;
  className?: string;
  onChange: (text: string) => void;
  onSave: () => void;
  onCancel: () => void;
}

/** Text that is being edited in place. Enter saves, and Esc goes back. */
export function Rewording({
  label,
  text,
  className = "input",
  onChange,
  onSave,
  onCancel,
}: Props): ReactNode {
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Escape") onCancel();
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    if (text.trim()) onSave();
  }
  return (
    <GrowingText
      autoFocus
      className={className}
      aria-label={label}
      value={text}
      onChange={(event) => onChange(event.target.value)}
      onKeyDown={onKeyDown}
      onFocus={({ target }) => target.setSelectionRange(text.length, text.length)}
    />
  );
}
