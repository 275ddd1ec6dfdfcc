import {
  CalendarArrowUp,
  CalendarCheck,
  CalendarX,
  Globe,
  Sun,
  Sunrise,
  TimerOff,
} from "lucide-react";
import type { ReactNode } from "react";
import { Calendar } from "../../components/Calendar";
import { type Choice, Choices } from "../../components/Choices";
import { common } from "../../i18n/common";
import { fullLabel, zoneLabel } from "../../i18n/dates";
import { today } from "../../i18n/environment";
import type { When } from "../../ipc/bindings";
import { addDays, dayOf, hasTime, toDate } from "../../lib/days";
import type { PickerProps } from "./Picker";
import { s } from "./strings";
import { useReading } from "./useReading";

interface Props {
  field: PickerProps["field"];
  value: When | null | undefined;
  /** Takes a day, or the words as typed. */
  set: (when: string) => void;
  removals: Choice[];
  /** Only a later day is wanted: Today is left out, and so is a typed time. */
  later?: boolean;
}

/** What is put off to next week is for its first working day, whichever day the week begins on. */
function nextMonday(): string {
  return addDays(today(), 7 - ((toDate(today()).getUTCDay() + 6) % 7));
}

function DatePicker({ field, value, set, removals, later }: Props): ReactNode {
  const text = field.text.trim();
  const { read } = useReading("read_date", text);
  const quick = [
    { label: common.today, icon: Sun, day: today() },
    { label: common.tomorrow, icon: Sunrise, day: addDays(today(), 1) },
    { label: s.nextWeek, icon: CalendarArrowUp, day: nextMonday() },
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
      label: read ? fullLabel(later ? dayOf(read.when) : read.when, read.minutes) : s.notADate,
      icon: CalendarCheck,
      run: () => set(text),
    },
  ];
  const shown = read?.when ?? value;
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
