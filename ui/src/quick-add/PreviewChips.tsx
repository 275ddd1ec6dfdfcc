import { AtSign, Calendar, Flag, Hash, type LucideIcon, Repeat, X } from "lucide-react";
import type { ReactNode } from "react";
import { common, priorityNames } from "../i18n/common";
import { fullLabel } from "../i18n/dates";
import { say } from "../i18n/strings";
import type { Phrase, QuickAddPreview, TaskRow } from "../ipc/bindings";
import { s } from "./strings";

function meaningOf(phrase: Phrase, task: TaskRow): [LucideIcon, string | null] | null {
  switch (phrase.kind) {
    case "due":
      return [Calendar, task.due && fullLabel(task.due)];
    case "repeat":
      return [Repeat, task.repeat_text && say(task.repeat_text)];
    case "project":
      return [Hash, task.project];
    case "tag":
      return [AtSign, phrase.text.slice(1).replaceAll('"', "")];
    case "priority":
      return [Flag, common.withPriority(priorityNames[task.priority])];
    case "lead_in":
      return null;
  }
}

interface Props {
  preview: QuickAddPreview;
  onKeep: (phrases: Phrase[]) => void;
}

/** What the highlighted phrases were read as. Pressing one turns it back into text. */
export function PreviewChips({ preview: { phrases, task }, onKeep }: Props): ReactNode {
  return phrases.map((phrase) => {
    // A day and a time written apart are one date.
    const parts =
      phrase.kind === "tag" ? [phrase] : phrases.filter(({ kind }) => kind === phrase.kind);
    const meaning = meaningOf(phrase, task);
    if (!meaning || parts[0] !== phrase) return null;
    const [Icon, words] = meaning;
    const keep = s.keepAsText(parts.map((part) => part.text).join(" "));
    return (
      <button
        key={phrase.start}
        type="button"
        className="chip set"
        title={keep}
        aria-label={`${words}. ${keep}`}
        onClick={() => onKeep(parts)}
      >
        <Icon />
        <span className="clip">{words}</span>
        <X />
      </button>
    );
  });
}
