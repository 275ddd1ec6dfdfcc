import {
  Bell,
  Clock,
  Flag,
  Globe,
  Hourglass,
  type LucideIcon,
  Repeat,
  TextAlignStart,
} from "lucide-react";
import type { ReactNode } from "react";
import { lengthLabel } from "../../i18n/amounts";
import { common } from "../../i18n/common";
import { dayLabel, rangeLabel, whenLabel, zoneLabel } from "../../i18n/dates";
import { now, today } from "../../i18n/environment";
import { saySchedule } from "../../i18n/strings";
import type { TaskRow, When } from "../../ipc/bindings";
import { dayOf, hasTime, isPast } from "../../lib/days";
import { useSelected } from "../../lib/store";
import { hasDeadline } from "../deadlines";
import { isClosed, type List, typeOf } from "../lists";
import { ProjectLabel } from "./ProjectLabel";
import { s } from "./strings";

function Mark({ icon: Icon, label }: { icon: LucideIcon; label: string }): ReactNode {
  return (
    <span role="img" aria-label={label} title={label}>
      <Icon />
    </span>
  );
}

interface Props {
  task: TaskRow;
  list: List;
  group: string;
}

/** The muted end of a row. It leaves out what the list and the group already say. */
export function Details({ task, list, group }: Props): ReactNode {
  const late = useSelected(
    now,
    (time) => task.due !== null && !isClosed(task) && isPast(task.due, time),
  );
  const groupDay = { today: group === "today" && today(), upcoming: group }[typeOf(list) as string];
  const label = (when: When, minutes: number | null): string =>
    (dayOf(when) === groupDay ? rangeLabel : whenLabel)(when, minutes);
  // Beside a deadline that has passed, a block that was missed as well says nothing more.
  const isSpent = isClosed(task) || (late && dayOf(task.work_at ?? "") < today());
  // Two dates and a range of times would leave no room for the title.
  const isCrowded = hasDeadline(task) && dayOf(task.work_at ?? "") !== groupDay;
  const work = !isSpent && task.work_at && label(task.work_at, isCrowded ? null : task.minutes);
  const due = task.due && label(task.due, task.work_at ? null : task.minutes);
  const deadline = task.due && hasDeadline(task) && (due || dayLabel(task.due));
  const hasBlock = hasTime(task.work_at ?? task.due ?? "");
  const waits = task.start && task.start > today() && task.start !== groupDay;
  const namesProject = !["inbox", "project"].includes(typeOf(list));
  const person = typeOf(list) !== "waiting" && !isClosed(task) && task.waiting_for;
  return (
    <>
      <span className="task-marks">
        {task.notes && <Mark icon={TextAlignStart} label={s.hasNotes} />}
        {task.repeat_text && <Mark icon={Repeat} label={saySchedule(task.repeat_text)} />}
        {task.reminders.length > 0 && <Mark icon={Bell} label={s.hasReminder} />}
        {task.fixed && <Mark icon={Globe} label={common.fixedIn(zoneLabel(task.fixed.zone))} />}
      </span>
      <span className="task-details">
        {person && (
          <span
            role="img"
            aria-label={s.waitingFor(person)}
            title={s.waitingFor(person)}
            className="task-waiting"
          >
            <Hourglass />
            <span className="task-aside clip">{person}</span>
          </span>
        )}
        {task.tags.length > 0 && (
          <span className="task-aside clip">{task.tags.map((tag) => `@${tag}`).join(" ")}</span>
        )}
        {waits && task.start && (
          <span className={due || deadline ? "task-aside" : undefined}>
            {common.starts(dayLabel(task.start))}
          </span>
        )}
        {task.minutes && !hasBlock && (
          <span className="task-aside">{lengthLabel(task.minutes)}</span>
        )}
        {work && (
          <span role="img" aria-label={common.workOn(work)} className="task-work">
            <Clock />
            {work}
          </span>
        )}
        {deadline && (
          <span className={`task-deadline ${late ? "danger" : work ? "task-aside" : ""}`}>
            <Flag />
            {common.deadlineOn(deadline)}
          </span>
        )}
        {due && !deadline && (
          <span className={late ? "danger" : work ? "task-aside" : "task-due"}>
            {work ? common.dueOn(due) : due}
          </span>
        )}
        {namesProject && <ProjectLabel name={task.project} />}
      </span>
    </>
  );
}
