import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { Button, IconButton } from "../components/Button";
import { Calendar } from "../components/Calendar";
import { closeOverlay, showOverlay } from "../components/Dialog";
import { Segments } from "../components/Fields";
import { Popover } from "../components/Popover";
import { shortDate } from "../i18n/dates";
import { today } from "../i18n/environment";
import { labelOf, type Range, rangeAround, type Span, shifted } from "./range";
import { s, spanNames } from "./strings";

const SPANS: Span[] = ["day", "week", "month", "all", "custom"];

interface Props {
  range: Range;
  onChange: (range: Range) => void;
}

function EndButton({ end, range, onChange }: Props & { end: "from" | "to" }): ReactNode {
  const label = s[end](shortDate(range[end]));
  function choose(day: string): void {
    closeOverlay();
    const next = { ...range, [end]: day };
    onChange(next.from <= next.to ? next : { ...range, from: day, to: day });
  }
  return (
    <Button
      onClick={({ currentTarget }) =>
        showOverlay(
          <Popover label={label} anchor={currentTarget.getBoundingClientRect()}>
            <Calendar chosen={range[end]} onChoose={choose} />
          </Popover>,
        )
      }
    >
      {label}
    </Button>
  );
}

export function RangeBar({ range, onChange }: Props): ReactNode {
  return (
    <div className="column wrap range-bar">
      <Segments
        label={s.span}
        value={range.span}
        options={SPANS.map((span) => [span, spanNames[span]])}
        onChange={(span) => onChange(rangeAround(span, today()))}
      />
      {range.span !== "all" && (
        <div className="wrap">
          <IconButton
            icon={ChevronLeft}
            data-repeatable
            label={s.previous}
            onClick={() => onChange(shifted(range, -1))}
          />
          {range.span === "custom" ? (
            <>
              <EndButton end="from" range={range} onChange={onChange} />
              <EndButton end="to" range={range} onChange={onChange} />
            </>
          ) : (
            <strong>{labelOf(range)}</strong>
          )}
          <IconButton
            icon={ChevronRight}
            data-repeatable
            label={s.next}
            onClick={() => onChange(shifted(range, 1))}
          />
        </div>
      )}
    </div>
  );
}
