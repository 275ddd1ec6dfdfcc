import { useMutation } from "@tanstack/react-query";
import { type ComponentType, type ReactNode, useState } from "react";
import { closeOverlay } from "../../components/Dialog";
import { Popover } from "../../components/Popover";
import { FailureNotice } from "../../components/States";
import { announce } from "../../history/actions";
import type { Receipt, TaskEdit, TaskId, TaskRow } from "../../ipc/bindings";
import { call } from "../../ipc/call";
import { useCall } from "../../ipc/queries";
import { MONTH_ROOM, SnoozePicker, StartPicker } from "./DatePicker";
import { DuePicker } from "./DuePicker";
import { LengthPicker } from "./LengthPicker";
import {
  PriorityPicker,
  ProjectPicker,
  RemindersPicker,
  RepeatPicker,
  StatusPicker,
  TagsPicker,
  WaitingPicker,
} from "./ListPickers";
import type { PickerKind } from "./showPicker";
import { pickerNames } from "./strings";
import { WorkPicker } from "./WorkPicker";
import "./pickers.css";

type Write = () => Promise<Receipt>;

export interface PickerProps {
  ids: TaskId[];
  /** The task, when there is only one. */
  task: TaskRow | undefined;
  field: { label: string; text: string; onText: (text: string) => void };
  /** Saves and closes. */
  choose: (edit: TaskEdit) => void;
  /** The same, for a write that is more than one edit. */
  save: (write: Write) => void;
  /** Saves and stays, for fields that hold several values. */
  toggle: (edit: TaskEdit) => void;
}

const PICKERS: Record<PickerKind, ComponentType<PickerProps>> = {
  due: DuePicker,
  start: StartPicker,
  work: WorkPicker,
  length: LengthPicker,
  snooze: SnoozePicker,
  repeat: RepeatPicker,
  reminders: RemindersPicker,
  priority: PriorityPicker,
  project: ProjectPicker,
  tags: TagsPicker,
  waiting: WaitingPicker,
  status: StatusPicker,
};

const WITH_MONTH: PickerKind[] = ["due", "start", "work", "snooze"];

interface Props {
  kind: PickerKind;
  ids: TaskId[];
  anchor: DOMRect;
}

export function Picker({ kind, ids, anchor }: Props): ReactNode {
  const [text, setText] = useState("");
  const { data: task } = useCall(
    "task",
    { id: ids[0] ?? "" },
    { enabled: ids.length === 1, gcTime: 0 },
  );
  const saving = useMutation({
    mutationFn: (write: Write) => write(),
    onSuccess: (receipt) => announce(receipt, { chosen: ids }),
  });
  const save = (write: Write): void => saving.mutate(write, { onSuccess: closeOverlay });
  function editing(edit: TaskEdit): Write {
    return () => call("edit_tasks", { ids, edit, place: null });
  }
  const Body = PICKERS[kind];
  return (
    <Popover
      label={pickerNames[kind]}
      anchor={anchor}
      room={WITH_MONTH.includes(kind) ? MONTH_ROOM : 0}
    >
      <Body
        ids={ids}
        task={ids.length === 1 ? task : undefined}
        field={{ label: pickerNames[kind], text, onText: setText }}
        choose={(edit) => save(editing(edit))}
        save={save}
        toggle={(edit) => saving.mutate(editing(edit), { onSuccess: () => setText("") })}
      />
      {saving.error && <FailureNotice failure={saving.error} />}
    </Popover>
  );
}
