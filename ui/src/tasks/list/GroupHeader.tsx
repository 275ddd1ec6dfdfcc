import { Ellipsis } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../../components/Button";
import { Menu } from "../../components/Menu";
import { common } from "../../i18n/common";
import { dayLabel, formatDate, shortDate } from "../../i18n/dates";
import { today } from "../../i18n/environment";
import type { ProjectRow, TaskGroup } from "../../ipc/bindings";
import { DayRows } from "../../week/DayRows";
import type { RowItem } from "../../week/rows";
import { s as weekStrings } from "../../week/strings";
import { type List, typeOf } from "../lists";
import { s as pickerStrings } from "../pickers/strings";
import { headingMenu } from "../projects";
import { s } from "../strings";
import { dropTarget } from "./drag";
import { groupTarget } from "./moves";
import { isOverdueGroup, showReschedule } from "./overdue";
import { EVENTS_GROUP } from "./useAgendaRows";

function wordsOf(list: List, key: string): [name: string, detail?: string] {
  if (list.kind === "project" || typeOf(list) === "waiting") return [key];
  if (key === EVENTS_GROUP) return [weekStrings.events];
  if (typeOf(list) === "today") return [key === "overdue" ? s.overdue : common.today];
  const name = dayLabel(key);
  return [name, name === shortDate(key) ? formatDate(key, { weekday: "long" }) : shortDate(key)];
}

interface NameProps {
  list: List;
  group: TaskGroup;
  /** The events and future repeats that come before its tasks. */
  rows: RowItem[] | undefined;
}

function GroupName({ list, group: { key, count }, rows }: NameProps): ReactNode {
  const isEmpty = count === 0 && !rows;
  const [name, detail] = wordsOf(list, key);
  return (
    <>
      <h3 className={`clip ${isOverdueGroup(key) ? "danger" : ""} ${isEmpty ? "muted" : ""}`}>
        {name}
      </h3>
      <span className="muted small grow">{detail}</span>
    </>
  );
}

/** Names the group whose header has scrolled away. */
export function PinnedGroup(props: NameProps): ReactNode {
  return (
    <div className="pinned-group column" aria-hidden>
      <div>
        <div className="inline">
          <GroupName {...props} />
        </div>
      </div>
    </div>
  );
}

export function GroupHeader(props: NameProps & { project: ProjectRow | undefined }): ReactNode {
  const { group, rows, project } = props;
  const { key } = group;
  return (
    <div className="group-top" ref={dropTarget(groupTarget(key))}>
      <div className="group-header">
        <div className="inline">
          <GroupName {...props} />
          {isOverdueGroup(key) && (
            <button
              type="button"
              className="link small reschedule-all"
              aria-haspopup="dialog"
              onClick={({ currentTarget }) => showReschedule(currentTarget)}
            >
              {pickerStrings.rescheduleAll}
            </button>
          )}
          {project && (
            <Menu items={headingMenu(project, key)}>
              <IconButton icon={Ellipsis} label={common.optionsFor(key)} />
            </Menu>
          )}
        </div>
      </div>
      {rows && <DayRows day={key === EVENTS_GROUP ? today() : key} items={rows} />}
    </div>
  );
}
