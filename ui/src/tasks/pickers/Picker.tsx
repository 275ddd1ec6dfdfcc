import { useMutation } from "@tanstack/react-query";
import { type ComponentType, type ReactNode, useState } from "react";
import { closeOverlay } from "../../components/Dialog";
import { Popover } from "../../components/Popover";
import { FailureNotice } from "../../components/States";
import { announce } from "../../history/actions";
import type { TaskEdit, TaskId, TaskRow } from "../../ipc/bindings";
import { call } from "../../ipc/call";
import { useCall } from "../../ipc/queries";
import { DuePicker, SnoozePicker, StartPicker } from "./DatePicker";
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

export interface PickerProps {
  /** The task, when there is only one. */
  task: TaskRow | undefined;
  field: { label: string; text: string; onText: (text: string) => void };
  /** Saves and closes. */
  choose: (edit: TaskEdit) => void;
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
    mutationFn: (edit: TaskEdit) => call("edit_tasks", { ids, edit, place: null }),
    onSuccess: (receipt) => announce(receipt, { chosen: ids }),
  });
  const Body = PICKERS[kind];
  return (
    <Popover label={pickerNames[kind]} anchor={anchor}>
      <Body
        task={ids.length === 1 ? task : undefined}
        field={{ label: pickerNames[kind], text, onText: setText }}
        choose={(edit) => saving.mutate(edit, { onSuccess: closeOverlay })}
        toggle={(edit) => saving.mutate(edit, { onSuccess: () => setText("") })}
      />
      {saving.error && <FailureNotice failure={saving.error} />}
    </Popover>
  );
}
