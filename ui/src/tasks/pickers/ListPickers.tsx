import { AtSign, CornerDownRight, Inbox, Plus, User, X } from "lucide-react";
import type { ReactNode } from "react";
import { type Choice, Choices } from "../../components/Choices";
import { priorityNames, statusNames } from "../../i18n/common";
import type { Reminder } from "../../ipc/bindings";
import { useCall } from "../../ipc/queries";
import { matches } from "../../lib/matches";
import { PRIORITIES, queryOf, STATUSES, viewList } from "../lists";
import { ProjectMark } from "../ProjectMark";
import { priorityIcons } from "../priorities";
import type { PickerProps } from "./Picker";
import { reminderLabel, reminderWords } from "./reminders";
import { repeatNames, s } from "./strings";

const REPEATS = ["every day", "every weekday", "every week", "every month", "every year"] as const;
const REMINDER_MINUTES = [0, 10, 30, 60, 1440];
const WORK_REMINDER_MINUTES = [0, 10];

/** The choices that match what is typed, then one to use the typed words if none is exactly that. */
function narrow(
  choices: Choice[],
  text: string,
  typed?: { label: (words: string) => string; run: (words: string) => void },
): Choice[] {
  const words = text.trim();
  const found = choices.filter(({ label, detail }) => matches(`${label} ${detail ?? ""}`, words));
  const exact = found.find(({ label }) => label.toLowerCase() === words.toLowerCase());
  if (exact) return [exact, ...found.filter((choice) => choice !== exact)];
  if (!typed || !words) return found;
  return [
    ...found,
    { id: "typed", label: typed.label(words), icon: Plus, run: () => typed.run(words) },
  ];
}

export function PriorityPicker({ task, field, choose }: PickerProps): ReactNode {
  const choices = PRIORITIES.map((priority) => ({
    id: priority,
    label: priorityNames[priority],
    icon: priorityIcons[priority],
    checked: task?.priority === priority,
    run: () => choose({ priority }),
  }));
  return <Choices {...field} placeholder={s.choose} choices={narrow(choices, field.text)} />;
}

export function StatusPicker({ task, field, choose }: PickerProps): ReactNode {
  const choices = STATUSES.map((status) => ({
    id: status,
    label: statusNames[status],
    checked: task?.status === status,
    run: () => choose({ status }),
  }));
  return <Choices {...field} placeholder={s.choose} choices={narrow(choices, field.text)} />;
}

export function ProjectPicker({ task, field, choose }: PickerProps): ReactNode {
  const projects =
    useCall("overview", {}).data?.projects.filter((project) => !project.archived) ?? [];
  const moveTo = (project: string): void => choose({ project, clear: ["heading"] });
  const choices = projects.flatMap(({ name, headings }): Choice[] => [
    {
      id: `#${name}`,
      label: name,
      mark: <ProjectMark name={name} />,
      checked: task?.project === name && !task.heading,
      run: () => moveTo(name),
    },
    ...headings.map((heading) => ({
      id: `#${name}/${heading}`,
      label: heading,
      detail: name,
      icon: CornerDownRight,
      checked: task?.project === name && task.heading === heading,
      run: () => choose({ project: name, heading }),
    })),
  ]);
  choices.push({
    id: "none",
    label: s.noProject,
    icon: Inbox,
    run: () => choose({ clear: ["project", "heading"] }),
  });
  return (
    <Choices
      {...field}
      placeholder={s.projectPlaceholder}
      choices={narrow(choices, field.text, { label: s.create, run: moveTo })}
    />
  );
}

export function TagsPicker({ task, field, toggle }: PickerProps): ReactNode {
  const known = useCall("overview", {}).data?.tags.map((tag) => tag.name) ?? [];
  const choices = [...new Set([...known, ...(task?.tags ?? [])])].map((tag): Choice => {
    const checked = task?.tags.includes(tag);
    return {
      id: `@${tag}`,
      label: tag,
      icon: AtSign,
      checked,
      run: () => toggle(checked ? { remove_tags: [tag] } : { add_tags: [tag] }),
    };
  });
  const typed = { label: s.create, run: (tag: string) => toggle({ add_tags: [tag] }) };
  return (
    <Choices
      {...field}
      placeholder={s.tagPlaceholder}
      empty={s.noTags}
      choices={narrow(choices, field.text, typed)}
    />
  );
}

export function WaitingPicker({ task, field, choose }: PickerProps): ReactNode {
  const query = { ...queryOf(viewList("waiting")), limit: 0 };
  const people = useCall("list_tasks", { query }).data?.groups ?? [];
  const waitFor = (person: string): void => choose({ waiting_for: person });
  const choices = people.map(
    ({ key }): Choice => ({
      id: `@${key}`,
      label: key,
      icon: User,
      checked: task?.waiting_for?.toLowerCase() === key.toLowerCase(),
      run: () => waitFor(key),
    }),
  );
  if (!field.text.trim() && (!task || task.waiting_for))
    choices.push({
      id: "none",
      label: s.notWaiting,
      icon: X,
      run: () => choose({ clear: ["waiting_for"] }),
    });
  return (
    <Choices
      {...field}
      placeholder={s.personPlaceholder}
      empty={s.noPeople}
      choices={narrow(choices, field.text, { label: s.waitFor, run: waitFor })}
    />
  );
}

export function RepeatPicker({ field, choose }: PickerProps): ReactNode {
  const words = field.text.trim();
  const choices: Choice[] = words
    ? [{ id: "typed", label: s.use(words), run: () => choose({ repeat: words }) }]
    : [
        ...REPEATS.map((repeat) => ({
          id: repeat,
          label: repeatNames[repeat],
          run: () => choose({ repeat }),
        })),
        { id: "none", label: s.noRepeat, run: () => choose({ clear: ["repeat"] }) },
      ];
  return <Choices {...field} placeholder={s.repeatPlaceholder} choices={choices} />;
}

export function RemindersPicker({ task, field, toggle }: PickerProps): ReactNode {
  const current = task?.reminders.map(reminderWords) ?? [];
  function flip(words: string): void {
    const reminders = current.includes(words)
      ? current.filter((other) => other !== words)
      : [...current, words];
    toggle(reminders.length > 0 ? { reminders } : { clear: ["reminders"] });
  }
  const offered = [
    ...(task?.work_at ? WORK_REMINDER_MINUTES : []).map(
      (minutes): Reminder => ({ kind: "before_work", minutes }),
    ),
    ...(task && !task.due ? [] : REMINDER_MINUTES).map(
      (minutes): Reminder => ({ kind: "before", minutes }),
    ),
  ];
  const all = new Map(
    [...offered, ...(task?.reminders ?? [])].map((reminder) => [reminderWords(reminder), reminder]),
  );
  const choices = [...all].map(([words, reminder]) => ({
    id: words,
    label: reminderLabel(reminder),
    checked: current.includes(words),
    run: () => flip(words),
  }));
  return (
    <Choices
      {...field}
      placeholder={s.reminderPlaceholder}
      choices={narrow(choices, field.text, { label: s.use, run: flip })}
    />
  );
}
