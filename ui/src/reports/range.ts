import { formatDate, shortDate, startOfWeek } from "../i18n/dates";
import type { Days } from "../ipc/bindings";
import { addDays, daysBetween, startOfMonth } from "../lib/days";
import { spanNames } from "./strings";

export type Span = keyof typeof spanNames;

export interface Range {
  span: Span;
  from: string;
  to: string;
}

/** The day, week or month that holds a day. A custom range starts as the last thirty days. */
export function rangeAround(span: Span, day: string): Range {
  switch (span) {
    case "week":
      return { span, from: startOfWeek(day), to: addDays(startOfWeek(day), 6) };
    case "month":
      return { span, from: startOfMonth(day), to: addDays(startOfMonth(day, 1), -1) };
    case "custom":
      return { span, from: addDays(day, -29), to: day };
    default:
      return { span, from: day, to: day };
  }
}

export function shifted({ span, from, to }: Range, step: 1 | -1): Range {
  if (span === "month") return rangeAround(span, startOfMonth(from, step));
  const length = (daysBetween(from, to) + 1) * step;
  return { span, from: addDays(from, length), to: addDays(to, length) };
}

export function daysOf({ span, from, to }: Range): Days {
  return span === "all" ? { from: null, to: null } : { from, to };
}

export function labelOf({ from, to }: Days): string {
  if (!from || !to) return spanNames.all;
  if (from === to) return shortDate(from, { weekday: "short" });
  const month = rangeAround("month", from);
  if (month.from === from && month.to === to)
    return formatDate(from, { year: "numeric", month: "long" });
  return `${shortDate(from)} – ${shortDate(to)}`;
}
