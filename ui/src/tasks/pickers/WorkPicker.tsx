import { CalendarCheck, CalendarX, Clock } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { Calendar } from "../../components/Calendar";
import { type Choice, Choices } from "../../components/Choices";
import { fullLabel, whenLabel } from "../../i18n/dates";
import { now, today } from "../../i18n/environment";
import type { When } from "../../ipc/bindings";
import { useCall } from "../../ipc/queries";
import { addDays, addMinutes, dayOf, hasTime } from "../../lib/days";
import type { PickerProps } from "./Picker";
import { s } from "./strings";
import { useReading } from "./useReading";

/** Likely times on a day: the next hour, the task's present time, and the starts of working hours. */
function timesOn(day: string, starts: string[], current: When | null | undefined): When[] {
  const nextHour = `${addMinutes(now.get(), 60).slice(0, 13)}:00`;
  const usual = [...starts, ...(current ? [current.slice(11)] : [])];
  const times = [nextHour, ...usual.map((time) => `${day}T${time.slice(0, 5)}`)];
  const left = times.filter((time) => dayOf(time) === day && (day !== today() || time > now.get()));
  return [...new Set(left)].sort();
}

/** A working time needs a time of day, so a chosen day goes into the field, with some times on it. */
export function WorkPicker({ task, field, choose }: PickerProps): ReactNode {
  const root = useRef<HTMLDivElement>(null);
  const text = field.text.trim();
  const { read, isBehind } = useReading("read_date", text);
  const hours = useCall("settings", {}).data?.day.working_hours ?? [];
  const current = task?.work_at;
  const planned = current && current >= today() ? dayOf(current) : undefined;
  const day = read ? dayOf(read.when) : planned;
  const offered = (day ? [day] : [today(), addDays(today(), 1)])
    .flatMap((each) =>
      timesOn(
        each,
        hours.map(({ from }) => from),
        current,
      ),
    )
    .map(
      (at): Choice => ({
        id: at,
        label: whenLabel(at, task?.minutes),
        icon: Clock,
        checked: at === current,
        run: () => choose({ work_at: at }),
      }),
    );
  const typed: Choice = {
    id: "typed",
    label: read ? fullLabel(read.when, read.minutes ?? task?.minutes) : s.notADate,
    icon: CalendarCheck,
    run: () => choose({ work_at: text }),
  };
  const none: Choice = {
    id: "none",
    label: s.noWork,
    icon: CalendarX,
    run: () => choose({ clear: ["work_at"] }),
  };
  // Enter must not choose a time that was offered for fewer words than are there now.
  const isOnlyADay = read && !isBehind && !hasTime(read.when);
  const forText = isOnlyADay && offered.length > 0 ? offered : [typed];
  function startFrom(chosen: string): void {
    field.onText(`${chosen} `);
    root.current?.querySelector("input")?.focus();
  }
  return (
    <div ref={root}>
      <Choices
        {...field}
        placeholder={s.workPlaceholder}
        choices={text ? forText : [...offered, ...(!task || current ? [none] : [])]}
      />
      <Calendar key={day} chosen={day} onChoose={startFrom} />
    </div>
  );
}
