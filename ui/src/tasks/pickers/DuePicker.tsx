import { CalendarX, Globe } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Choice } from "../../components/Choices";
import { closeOverlay } from "../../components/Dialog";
import { timeOf, zoneLabel } from "../../i18n/dates";
import type { TaskEdit } from "../../ipc/bindings";
import { call } from "../../ipc/call";
import { hasTime } from "../../lib/days";
import { DatePicker } from "./DatePicker";
import type { PickerProps } from "./Picker";
import { s } from "./strings";
import { readTime, TimeField } from "./TimeField";

/** A day goes with the time field, unless its words have a time of their own. */
async function dueEdit(words: string, time: string | null): Promise<TaskEdit> {
  if (time === null) return { due: words };
  const { when } = await call("read_date", { text: words });
  if (hasTime(when)) return { due: words };
  if (time === "") return { due: when, clear: ["time"] };
  return { due: `${when}T${await readTime(time)}` };
}

export function DuePicker({ ids, task, field, choose, save }: PickerProps): ReactNode {
  const [typed, setTyped] = useState<string | null>(null);
  const current = task?.due ? timeOf(task.due) : "";
  // While the field is as it was, each task keeps its own time, and a fixed moment its zone.
  const time = typed === null || typed.trim() === current ? null : typed.trim();
  const removeTime = (): void => choose({ clear: ["time"] });

  function setDay(words: string): void {
    save(async () => call("edit_tasks", { ids, edit: await dueEdit(words, time), place: null }));
  }
  function saveTyped(): void {
    const typedDay = field.text.trim();
    if (typedDay) setDay(typedDay);
    else if (time)
      save(async () =>
        call("move_tasks", { ids, to: { time: await readTime(time) }, place: null }),
      );
    else if (time === "") removeTime();
    else closeOverlay();
  }

  const removals: Choice[] = [];
  if (task?.fixed)
    removals.push({
      id: "zone",
      label: s.unfix(zoneLabel(task.fixed.zone)),
      icon: Globe,
      run: () => choose({ clear: ["zone"] }),
    });
  if (!task || task.due)
    removals.push({
      id: "none",
      label: s.noDate,
      icon: CalendarX,
      run: () => choose({ clear: ["due"] }),
    });
  return (
    <DatePicker field={field} value={task?.due} set={setDay} removals={removals}>
      <TimeField
        text={typed ?? current}
        isChanged={time !== null}
        placeholder={ids.length > 1 ? s.ownTimes : s.addTime}
        onText={setTyped}
        onEnter={saveTyped}
        onRemove={current || ids.length > 1 ? removeTime : undefined}
      />
    </DatePicker>
  );
}
