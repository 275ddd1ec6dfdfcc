import { CalendarArrowUp, CalendarCheck, CalendarX, Sun, Sunrise } from "lucide-react";
import type { ReactNode } from "react";
import { Calendar } from "../../components/Calendar";
import { type Choice, Choices } from "../../components/Choices";
import { common } from "../../i18n/common";
import { fullLabel } from "../../i18n/dates";
import { today } from "../../i18n/environment";
import type { When } from "../../ipc/bindings";
import { addDays, dayOf, nextMonday } from "../../lib/days";
import type { PickerProps } from "./Picker";
import { s } from "./strings";
import { useReading } from "./useReading";

/** The height of a picker that has a month in it. */
export const MONTH_ROOM = 464;

interface Props {
  field: PickerProps["field"];
  value?: When | null;
  /** Takes a day, or the words as typed. */
  set: (when: string) => void;
  removals?: Choice[];
  /** Today is left out. */
  later?: boolean;
  /** A typed time is not used, and so is not shown. */
  dayOnly?: boolean;
  /** Goes between the choices and the month. */
  children?: ReactNode;
}

export function DatePicker(props: Props): ReactNode {
  const { field, value, set, removals = [], later, dayOnly, children } = props;
  const text = field.text.trim();
  const { read } = useReading("read_date", text);
  const quick = [
    { label: common.today, icon: Sun, day: today() },
    { label: common.tomorrow, icon: Sunrise, day: addDays(today(), 1) },
    { label: s.nextWeek, icon: CalendarArrowUp, day: nextMonday(today()) },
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
      label: read ? fullLabel(dayOnly ? dayOf(read.when) : read.when, read.minutes) : s.notADate,
      icon: CalendarCheck,
      run: () => set(text),
    },
  ];
  const shown = read?.when ?? value;
  return (
    <>
      <Choices
        {...field}
        placeholder={dayOnly ? s.dayPlaceholder : s.datePlaceholder}
        choices={text ? [...typed, ...quick] : [...quick, ...removals]}
      />
      {children}
      <Calendar key={shown} chosen={shown ? dayOf(shown) : undefined} onChoose={set} />
    </>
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
      dayOnly
    />
  );
}

export function SnoozePicker({ field, choose }: PickerProps): ReactNode {
  return <DatePicker field={field} set={(day) => choose({ snooze_until: day })} later dayOnly />;
}
