import { keepPreviousData } from "@tanstack/react-query";
import { type ReactNode, useLayoutEffect, useMemo } from "react";
import { ScreenHeader } from "../app/ScreenHeader";
import { Pending } from "../components/States";
import { common } from "../i18n/common";
import { formatDate } from "../i18n/dates";
import type { DayPlan } from "../ipc/bindings";
import { useCall } from "../ipc/queries";
import { useStore } from "../lib/store";
import { opened } from "../tasks/state";
import { rememberPlace } from "./cursor";
import { Grid } from "./Grid";
import { itemsOf, taskOf } from "./items";
import { minutesBetween, type Stretch, stretchOf } from "./minutes";
import { NoCalendarNote, Note, RefreshNote } from "./Notes";
import { PlanButton } from "./PlanButton";
import { PlanPanel } from "./PlanPanel";
import { Sheet } from "./Sheet";
import {
  chosen,
  currentDay,
  currentDays,
  dragged,
  planning,
  shown,
  span,
  spoken,
  trayShown,
  unsettled,
  visited,
} from "./state";
import { s } from "./strings";
import { KEY_HINTS } from "./TaskButton";
import { Toolbar } from "./Toolbar";
import { Tray, UNSCHEDULED } from "./Tray";
import "./week.css";

/** What a screen reader is told: the keys, and where each move has put its task. */
function Speech(): ReactNode {
  return (
    <div className="week-speech">
      <p aria-live="polite">{useStore(spoken)}</p>
      <p id={KEY_HINTS.block} hidden>
        {s.blockKeys}
      </p>
      <p id={KEY_HINTS.task} hidden>
        {s.taskKeys}
      </p>
    </div>
  );
}

function extentOf({ day, blocks }: DayPlan): Stretch | undefined {
  const [first, last] = [blocks[0], blocks.at(-1)];
  if (!first || !last) return undefined;
  return { from: minutesBetween(day, first.start), to: minutesBetween(day, last.end) };
}

export default function WeekScreen(): ReactNode {
  useStore(visited);
  useStore(span);
  const isPlanning = useStore(planning);
  const hasTray = useStore(trayShown) && !isPlanning;
  const moves = useStore(unsettled);
  const held = useStore(dragged);
  const editing = useStore(opened);
  const day = currentDay();
  const days = currentDays();

  const agenda = useCall(
    "agenda",
    { from: days[0] ?? day, to: days.at(-1) ?? day },
    { placeholderData: keepPreviousData, gcTime: 0 },
  );
  const unscheduled = useCall("list_tasks", { query: UNSCHEDULED }, { enabled: hasTray });
  // A plan depends on the time, so none is kept from before.
  const proposal = useCall("plan_day", { day }, { enabled: isPlanning, staleTime: 0, gcTime: 0 });
  const plan = isPlanning && !proposal.data?.is_over ? proposal.data : undefined;

  const items = useMemo(() => {
    const drafts = held ? new Map(moves).set(held.task.id, held) : moves;
    return itemsOf(agenda.data?.entries ?? [], [...drafts.values()], plan);
  }, [agenda.data, moves, held, plan]);
  const hours = agenda.data?.working_hours.map(stretchOf) ?? [];

  useLayoutEffect(() => {
    const waiting = hasTray ? (unscheduled.data?.tasks ?? []) : [];
    shown.set({
      items,
      hours,
      tasks: [...items.flatMap((item) => taskOf(item) ?? []), ...waiting],
    });
  });
  useLayoutEffect(() => {
    // The editor is shared with the lists, and a task that is open in one is not open here.
    opened.set(null);
    return () => {
      opened.set(null);
      chosen.set(null);
      planning.set(false);
    };
  }, []);

  const unknownYears = agenda.data?.marks.unknown_years ?? [];
  return (
    <div className="week" data-alone={days.length === 1} onFocusCapture={rememberPlace}>
      <ScreenHeader title={s.week} detail={formatDate(day, { year: "numeric", month: "long" })}>
        <PlanButton />
      </ScreenHeader>
      <Toolbar days={days} />
      <div className="column week-notes">
        <NoCalendarNote />
        <RefreshNote />
        {unknownYears.length > 0 && (
          <Note>{s.noHolidays(common.list(unknownYears.map(String)))}</Note>
        )}
      </div>
      <div className="week-body">
        {agenda.data && !agenda.error ? (
          <Grid
            days={days}
            items={items}
            hours={hours}
            marks={agenda.data.marks.days}
            wanted={plan && extentOf(plan)}
          />
        ) : (
          <Pending query={agenda} />
        )}
        {isPlanning && <PlanPanel day={day} request={proposal} />}
        {hasTray && <Tray request={unscheduled} />}
        {editing && <Sheet key={editing} id={editing} />}
      </div>
      <Speech />
    </div>
  );
}
