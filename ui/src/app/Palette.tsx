import { keepPreviousData } from "@tanstack/react-query";
import { Circle, CircleCheck } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { type Choice, Choices } from "../components/Choices";
import { closeOverlay, Dialog } from "../components/Dialog";
import { toastFailure } from "../components/toasts";
import type { Status, TaskRow } from "../ipc/bindings";
import { useCall } from "../ipc/queries";
import { matches } from "../lib/matches";
import type { Found } from "../settings/search/find";
import { s as settingsStrings } from "../settings/strings";
import { isClosed } from "../tasks/lists";
import { openTask } from "../tasks/reveal";
import { allActions } from "./registry";
import { s } from "./strings";

const TASKS_SHOWN = 6;

/** Runs once the palette has let go of focus, so that the action can move it. */
function afterClosing(run: () => void): () => void {
  return () => {
    closeOverlay();
    setTimeout(run);
  };
}

function useMatches(text: string, statuses: Status[]): TaskRow[] {
  const searching = text.trim() !== "";
  const { data } = useCall(
    "list_tasks",
    { query: { filter: { text, statuses }, limit: TASKS_SHOWN } },
    { enabled: searching, placeholderData: keepPreviousData },
  );
  return searching && data ? data.tasks : [];
}

function taskChoice(task: TaskRow): Choice {
  return {
    id: `task-${task.id}`,
    label: task.title,
    group: isClosed(task) ? s.finishedTasks : s.matchingTasks,
    icon: isClosed(task) ? CircleCheck : Circle,
    detail: task.project ?? undefined,
    run: afterClosing(() => openTask(task.id)),
  };
}

/** The list of settings holds the words of every page, so it is not loaded at launch. */
function useSettings(text: string): Found[] {
  const [search, setSearch] = useState<typeof import("../settings/search/find")>();
  useEffect(() => void import("../settings/search/find").then(setSearch, toastFailure), []);
  return search?.findSettings(text) ?? [];
}

export function Palette(): ReactNode {
  const [text, setText] = useState("");
  const [actions] = useState(allActions);
  // Asked for apart, so that a repeat's many finished copies cannot crowd out the open one.
  const open = useMatches(text, ["open", "doing"]);
  const finished = useMatches(text, ["done", "cancelled"]);

  const commands = actions
    .filter((action) => !action.disabled && !action.keyboardOnly)
    .map(
      ({ label, group, icon, chords, run }, index): Choice => ({
        id: `action-${index}`,
        label,
        group,
        icon,
        chord: chords?.[0],
        run: afterClosing(run),
      }),
    )
    .filter(({ label, group }) => matches(`${label} ${group}`, text));
  const found = useSettings(text);
  // "budget" is more likely to mean the task "Draft the budget" than the spending limit.
  const tasksLead = open.length > 0 && !found[0]?.isNamed;
  const settings = found.map(
    ({ id, label, detail, icon, run }): Choice => ({
      // Tasks arrive later. The new id gives the highlight back to whatever is then first.
      id: `setting-${id}-${tasksLead}`,
      label,
      detail,
      icon,
      group: settingsStrings.settings,
      run: afterClosing(run),
    }),
  );
  const tasks = open.map(taskChoice);
  const results = tasksLead ? [...tasks, ...settings] : [...settings, ...tasks];

  return (
    <Dialog title={s.commands} shape="bare">
      <Choices
        label={s.commands}
        placeholder={s.palettePlaceholder}
        text={text}
        onText={setText}
        choices={[...commands, ...results, ...finished.map(taskChoice)]}
        empty={s.noCommand}
      />
    </Dialog>
  );
}
