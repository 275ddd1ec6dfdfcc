import {
  Archive,
  AtSign,
  Bell,
  Calendar,
  Clock,
  Globe,
  Hash,
  type LucideIcon,
  Repeat,
  Timer,
  X,
} from "lucide-react";
import type { ReactNode } from "react";
import { lengthLabel } from "../i18n/amounts";
import { common, priorityNames } from "../i18n/common";
import { fullLabel, rangeLabel, zoneLabel } from "../i18n/dates";
import { saySchedule } from "../i18n/strings";
import type { Phrase, QuickAddPreview, TaskRow } from "../ipc/bindings";
import { reminderLabel } from "../tasks/pickers/reminders";
import { priorityIcons } from "../tasks/priorities";
import { viewNames } from "../tasks/strings";
import { s } from "./strings";

function dueLabel({ due, start, minutes, work_at, fixed }: TaskRow): string | null {
  if (!due) return start && common.starts(fullLabel(start));
  const label = fullLabel(due, work_at ? null : minutes);
  if (fixed) return `${label} · ${common.fixedIn(zoneLabel(fixed.zone))}`;
  return start ? `${fullLabel(start)} – ${label}` : label;
}

/** In "MWF 7-8am" the time is part of the repeat's phrase, and no other chip would show it. */
function repeatLabel({ task, phrases }: QuickAddPreview): string | null {
  const hasDateChip = phrases.some(({ kind }) => kind === "due");
  const time = !hasDateChip && task.due && rangeLabel(task.due, task.work_at ? null : task.minutes);
  return task.repeat_text && [saySchedule(task.repeat_text), time].filter(Boolean).join(" · ");
}

function meaningOf(phrase: Phrase, preview: QuickAddPreview): [LucideIcon, string | null] | null {
  const { task } = preview;
  switch (phrase.kind) {
    case "due":
      return [task.fixed ? Globe : Calendar, dueLabel(task)];
    case "length":
      return [Timer, task.minutes ? lengthLabel(task.minutes) : null];
    case "work":
      return [Clock, task.work_at && common.workOn(fullLabel(task.work_at, task.minutes))];
    case "reminder":
      return [Bell, common.list(task.reminders.map(reminderLabel))];
    case "someday":
      return [Archive, viewNames.someday];
    case "repeat":
      return [Repeat, repeatLabel(preview)];
    case "project":
      return [Hash, task.project];
    case "tag":
      return [AtSign, phrase.text.slice(1).replaceAll('"', "")];
    case "priority":
      return [priorityIcons[task.priority], common.withPriority(priorityNames[task.priority])];
    case "lead_in":
      return null;
  }
}

interface Props {
  preview: QuickAddPreview;
  onKeep: (phrases: Phrase[]) => void;
}

/** What the highlighted phrases were read as. Pressing one turns it back into text. */
export function PreviewChips({ preview, onKeep }: Props): ReactNode {
  const { phrases } = preview;
  return phrases.map((phrase) => {
    // A day and a time written apart are one date.
    const parts =
      phrase.kind === "tag" ? [phrase] : phrases.filter(({ kind }) => kind === phrase.kind);
    const meaning = meaningOf(phrase, preview);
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
