import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { closeOverlay } from "../../components/Dialog";
import { Checkbox } from "../../components/Fields";
import { Popover } from "../../components/Popover";
import { FailureNotice } from "../../components/States";
import { announce } from "../../history/actions";
import { common } from "../../i18n/common";
import { now, today } from "../../i18n/environment";
import type { Task, TaskFilter } from "../../ipc/bindings";
import { call } from "../../ipc/call";
import { useCall } from "../../ipc/queries";
import { dayOf, isPast } from "../../lib/days";
import { hasDeadline } from "../deadlines";
import { DatePicker, MONTH_ROOM } from "./DatePicker";
import { s } from "./strings";

/** Tasks keep their times, so this one would be overdue again as soon as it was moved to today. */
function isTooLateToday({ due }: Task): boolean {
  return due !== null && isPast(today() + due.slice(10), now.get());
}

interface Props {
  /** Finds the overdue tasks. */
  filter: TaskFilter;
  anchor: DOMRect;
}

/** Moves every overdue task to one day. Deadlines move only if the box that says so is ticked. */
export function Reschedule({ filter, anchor }: Props): ReactNode {
  const [text, setText] = useState("");
  const [ticked, setTicked] = useState<boolean>();
  const request = useCall("list_tasks", { query: { filter } }, { gcTime: 0 });
  const overdue = request.data?.tasks ?? [];
  const deadlines = overdue.filter(hasDeadline).length;
  // With nothing else overdue, they can only be what was meant.
  const withDeadlines = ticked ?? deadlines === overdue.length;
  const moving = overdue.filter((task) => withDeadlines || !hasDeadline(task));
  const tooLate = moving.filter(isTooLateToday).length;

  const saving = useMutation({
    async mutationFn(words: string): Promise<void> {
      const ids = moving.map(({ id }) => id);
      const { when } = await call("read_date", { text: words });
      const to = { rescheduled: dayOf(when) };
      announce(await call("move_tasks", { ids, to, place: null }), { chosen: ids });
    },
    onSuccess: closeOverlay,
  });
  const failure = saving.error ?? request.error;
  return (
    <Popover label={s.rescheduleAll} anchor={anchor} align="end" room={MONTH_ROOM}>
      <DatePicker
        field={{ label: s.rescheduleTo, text, onText: setText }}
        set={(words) => request.isSuccess && saving.mutate(words)}
        dayOnly
      >
        <div className="picker-note stack">
          <p className="muted small" role="status">
            {request.isSuccess
              ? common.sentences([s.willMove(moving.length), tooLate > 0 && s.stayOverdue(tooLate)])
              : common.loading}
          </p>
          {deadlines > 0 && (
            <Checkbox label={s.moveDeadlines(deadlines)} on={withDeadlines} onChange={setTicked} />
          )}
        </div>
      </DatePicker>
      {failure && <FailureNotice failure={failure} />}
    </Popover>
  );
}
