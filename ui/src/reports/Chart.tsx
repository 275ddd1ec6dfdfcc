import type { ReactNode } from "react";
import { formatDate } from "../i18n/dates";
import { number } from "../i18n/strings";
import type { Period } from "../ipc/bindings";
import { daysBetween } from "../lib/days";
import { Count } from "./Count";
import { labelOf } from "./range";
import { s } from "./strings";

const MOST_LABELS = 8;

function tickFormat(series: Period[]): Intl.DateTimeFormatOptions {
  const longest = Math.max(...series.map(({ from, to }) => daysBetween(from, to) + 1));
  if (longest > 31) return { year: "numeric" };
  if (longest > 7) return { month: "short" };
  return longest === 1 && series.length <= 7
    ? { weekday: "short" }
    : { month: "short", day: "numeric" };
}

function titleOf(kind: "added" | "completed", from: string, to: string): string {
  return `${s[kind]} · ${labelOf({ from, to })}`;
}

/** Added and completed over time, as pairs of bars. */
export function Chart({ series }: { series: Period[] }): ReactNode {
  const tallest = Math.max(1, ...series.flatMap(({ added, completed }) => [added, completed]));
  const every = Math.ceil(series.length / MOST_LABELS);
  const format = tickFormat(series);
  return (
    <section aria-label={s.overTime}>
      <div className="inline">
        <h3 className="grow">{s.overTime}</h3>
        <span className="legend added">{s.added}</span>
        <span className="legend completed">{s.completed}</span>
      </div>
      <div className="chart" data-dense={series.length > 14}>
        {series.map(({ from, to, ...counts }, index) => (
          <div key={from} className="chart-period">
            {(["added", "completed"] as const).map((kind) => (
              <Count
                key={kind}
                className={`chart-bar ${kind}`}
                title={titleOf(kind, from, to)}
                count={counts[kind]}
                aria-label={s.count(titleOf(kind, from, to), counts[kind])}
                disabled={counts[kind] === 0}
                filter={
                  kind === "added"
                    ? { added: { from, to } }
                    : { completed: { from, to }, statuses: ["done"] }
                }
                style={{ height: `${(100 * counts[kind]) / tallest}%` }}
              >
                {counts[kind] > 0 && <span>{number(counts[kind])}</span>}
              </Count>
            ))}
            {index % every === 0 && <span className="chart-tick">{formatDate(from, format)}</span>}
          </div>
        ))}
      </div>
    </section>
  );
}
