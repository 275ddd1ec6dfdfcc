import { type ReactNode, type RefObject, useEffect } from "react";
import { AreaField } from "./Fields";

export function selectLine(area: HTMLTextAreaElement | null, line: number): void {
  if (!area) return;
  const lines = area.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  area.focus();
  area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  area.scrollTop = (area.scrollHeight * line) / lines.length - area.clientHeight / 2;
}

interface Props {
  ref: RefObject<HTMLTextAreaElement | null>;
  label: string;
  hint: string;
  text: string;
  /** The line to select as it opens. */
  line?: number;
  onChange: (text: string) => void;
}

/** A file's text, in a dialog. */
export function SourceField({ ref, label, hint, text, line, onChange }: Props): ReactNode {
  useEffect(() => {
    // The dialog takes the focus as it opens.
    const frame = requestAnimationFrame(() => line && selectLine(ref.current, line));
    return () => cancelAnimationFrame(frame);
  }, [ref, line]);
  return (
    <AreaField ref={ref} label={label} hint={hint} rows={16} value={text} onChange={onChange} />
  );
}
