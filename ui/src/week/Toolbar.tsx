import { ChevronDown, ChevronLeft, ChevronRight, ListTodo } from "lucide-react";
import type { ReactNode } from "react";
import { Button, IconButton } from "../components/Button";
import { Segments } from "../components/Fields";
import { common } from "../i18n/common";
import { today } from "../i18n/environment";
import { useStore } from "../lib/store";
import { showMonth } from "./Month";
import { chooseSpan, goTo, planning, type Span, trayShown, turnPage } from "./state";
import { s } from "./strings";
import { daysLabel } from "./words";

export function Toolbar({ days }: { days: string[] }): ReactNode {
  const hasTray = useStore(trayShown);
  const isPlanning = useStore(planning);
  const alone = days.length === 1;
  return (
    <div className="week-toolbar column">
      <button
        type="button"
        className="week-days-button"
        aria-haspopup="dialog"
        aria-label={common.labelled(s.goToDate, daysLabel(days))}
        onClick={showMonth}
      >
        <span className="clip">{daysLabel(days)}</span>
        <ChevronDown />
      </button>
      <IconButton
        icon={ChevronLeft}
        label={alone ? s.previousDay : s.previousWeek}
        chord="["
        data-repeatable
        onClick={() => turnPage(-1)}
      />
      <Button look="quiet" aria-label={s.showToday} onClick={() => goTo(today())}>
        {common.today}
      </Button>
      <IconButton
        icon={ChevronRight}
        label={alone ? s.nextDay : s.nextWeek}
        chord="]"
        data-repeatable
        onClick={() => turnPage(1)}
      />
      <Segments<Span>
        label={s.view}
        value={alone ? "day" : "week"}
        options={[
          ["day", s.oneDay],
          ["week", s.oneWeek],
        ]}
        onChange={chooseSpan}
      />
      <IconButton
        icon={ListTodo}
        label={s.unscheduledTasks}
        aria-pressed={hasTray && !isPlanning}
        disabled={isPlanning}
        onClick={() => trayShown.set(!hasTray)}
      />
    </div>
  );
}
