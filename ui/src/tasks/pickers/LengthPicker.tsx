import { Timer, TimerOff } from "lucide-react";
import type { ReactNode } from "react";
import { type Choice, Choices } from "../../components/Choices";
import { toastFailure } from "../../components/toasts";
import { lengthLabel } from "../../i18n/amounts";
import { call } from "../../ipc/call";
import type { PickerProps } from "./Picker";
import { s } from "./strings";
import { useReading } from "./useReading";

const LENGTHS = [15, 30, 45, 60, 90, 120];

export function LengthPicker({ task, field, choose }: PickerProps): ReactNode {
  const text = field.text.trim();
  const { read } = useReading("read_length", text);
  const typed: Choice = {
    id: "typed",
    label: read ? lengthLabel(read) : s.notALength,
    icon: Timer,
    // The words are read again, since the preview may be a keystroke behind.
    run: () => call("read_length", { text }).then((minutes) => choose({ minutes }), toastFailure),
  };
  const choices = LENGTHS.map(
    (minutes): Choice => ({
      id: String(minutes),
      label: lengthLabel(minutes),
      icon: Timer,
      checked: task?.minutes === minutes,
      run: () => choose({ minutes }),
    }),
  );
  if (!task || task.minutes)
    choices.push({
      id: "none",
      label: s.noLength,
      icon: TimerOff,
      run: () => choose({ clear: ["minutes"] }),
    });
  return (
    <Choices {...field} placeholder={s.lengthPlaceholder} choices={text ? [typed] : choices} />
  );
}
