import { Clock, X } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../../components/Button";
import { hasTwelveHours, timeOf } from "../../i18n/dates";
import { today } from "../../i18n/environment";
import { call } from "../../ipc/call";
import { useCall } from "../../ipc/queries";
import { s } from "./strings";

/** What the core makes of a typed time, as HH:MM. */
export function readTime(text: string): Promise<string> {
  return call("read_time", { text, twelve_hours: hasTwelveHours() });
}

interface Props {
  text: string;
  /** Whether it differs from what is saved, and so shows how it is read. */
  isChanged: boolean;
  placeholder: string;
  onText: (text: string) => void;
  onEnter: () => void;
  /** Absent when there is no time to remove. */
  onRemove?: () => void;
}

export function TimeField(props: Props): ReactNode {
  const { text, isChanged, placeholder, onText, onEnter, onRemove } = props;
  const enabled = isChanged && text.trim() !== "";
  const { data: read } = useCall(
    "read_time",
    { text, twelve_hours: hasTwelveHours() },
    { enabled, gcTime: 0 },
  );
  return (
    <div className="time-field">
      <Clock />
      <input
        className="grow"
        aria-label={s.time}
        placeholder={placeholder}
        value={text}
        onChange={(event) => onText(event.target.value)}
        onFocus={(event) => event.target.select()}
        onKeyDown={(event) => {
          if (event.key !== "Enter") return;
          event.preventDefault();
          onEnter();
        }}
      />
      <output className="muted small">{enabled && read && timeOf(`${today()}T${read}`)}</output>
      {onRemove && <IconButton icon={X} label={s.noTime} onClick={onRemove} />}
    </div>
  );
}
