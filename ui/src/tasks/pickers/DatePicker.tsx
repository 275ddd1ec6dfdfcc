import { keepPreviousData } from "@tanstack/react-query";
import { CalendarArrowUp, CalendarCheck, CalendarX, Sun, Sunrise, TimerOff } from "lucide-react";
import type { ReactNode } from "react";
import { Calendar } from "../../components/Calendar";
import { type Choice, Choices } from "../../components/Choices";
import { common } from "../../i18n/common";
import { fullLabel, startOfWeek } from "../../i18n/dates";
import { today } from "../../i18n/environment";
import type { When } from "../../ipc/bindings";
import { useCall } from "../../ipc/queries";
import { addDays, dayOf, hasTime } from "../../lib/days";
import type { PickerProps } from "./Picker";
import { s } from "./strings";

interface Props {
  field: PickerProps["field"];
  value: When | null | undefined;
  /** Takes a day, or the words as typed. */
  set: (when: string) => void;
  removals: Choice[];
  /** Only a later day is wanted: Today is left out, and so is a typed time. */
  later?: boolean;
}

function DatePicker({ field, value, set, removals, later }: Props): ReactNode {
  const text = field.text.trim();
  const reading = useCall(
    "read_date",
    { text },
    { enabled: text !== "", gcTime: 0, placeholderData: keepPreviousData },
  );
  const read = text ? reading.data : undefined;
  const quick = [
    { label: common.today, icon: Sun, day: today() },
    { label: common.tomorrow, icon: Sunrise, day: addDays(today(), 1) },
    { label: s.nextWeek, icon: CalendarArrowUp, day: addDays(startOfWeek(today()), 7) },
  ]
    .slice(later ? 1 : 0)
    .map(
      ({ label, icon, day }): Choice => ({
        id: label,
        label,
        icon,
        detail: fullLabel(day),
        run: () => set(day),
      }),
    );
  // The words are sent rather than the preview, which may be a keystroke behind.
  const typed = [
    {
      id: "typed",
      label: read ? fullLabel(later ? dayOf(read) : read) : s.notADate,
      icon: CalendarCheck,
      run: () => set(text),
    },
  ];
  const shown = read ?? value;
  return (
    <>
      <Choices
        {...field}
        placeholder={s.datePlaceholder}
        choices={text ? [...typed, ...quick] : [...quick, ...removals]}
      />
      <Calendar key={shown} chosen={shown ? dayOf(shown) : undefined} onChoose={set} />
    </>
  );
}

export function DuePicker({ task, field, choose }: PickerProps): ReactNode {
  const removals: Choice[] = [];
  if (task?.due && hasTime(task.due))
    removals.push({
      id: "time",
      label: s.noTime,
      icon: TimerOff,
      run: () => choose({ clear: ["time"] }),
    });
  if (!task || task.due)
    removals.push({
      id: "none",
      label: s.noDate,
      icon: CalendarX,
      run: () => choose({ clear: ["due"] }),
    });
  return (
    <DatePicker
      field={field}
      value={task?.due}
      set={(due) => choose({ due })}
      removals={removals}
    />
  );
}

export function StartPicker({ task, field, choose }: PickerProps): ReactNode {
  const none = {
    id: "none",
    label: s.noDate,
    icon: CalendarX,
    run: () => choose({ clear: ["start"] }),
  };
  return (
    <DatePicker
      field={field}
      value={task?.start}
      set={(start) => choose({ start })}
      removals={!task || task.start ? [none] : []}
    />
  );
}

export function SnoozePicker({ field, choose }: PickerProps): ReactNode {
  const snooze = (day: string): void => choose({ snooze_until: day });
  return <DatePicker field={field} value={null} set={snooze} removals={[]} later />;
}
