/** The times that working hours can be set to. They are written `HH:MM:SS`, and so sort as text. */

import type { Hours } from "../../ipc/bindings";

const MOST_SPANS = 3;
const STEPS_IN_AN_HOUR = 4;

const QUARTERS = Array.from({ length: 24 * STEPS_IN_AN_HOUR }, (_, step) =>
  new Date(step * 15 * 60_000).toISOString().slice(11, 19),
);
const TIMES = [...QUARTERS, "23:59:00"];

/** What one end of a span can become, so that the spans stay in order and apart. */
export function choicesFor(spans: Hours[], index: number, end: keyof Hours): string[] {
  const [earlier, span, later] = [spans[index - 1], spans[index], spans[index + 1]];
  if (!span) return [];
  const fits = (time: string): boolean =>
    end === "from"
      ? time < span.until && (!earlier || earlier.until <= time)
      : span.from < time && (!later || time <= later.from);
  return [...new Set([...TIMES.filter(fits), span[end]])].sort();
}

/** With an hour more, after a break at the end of the day if there is room. Null if there is none. */
export function withAnotherSpan(spans: Hours[]): Hours[] | null {
  if (spans.length >= MOST_SPANS) return null;
  const free = QUARTERS.flatMap((from, step): Hours[] => {
    const until = TIMES[step + STEPS_IN_AN_HOUR];
    if (!until) return [];
    return spans.some((span) => span.from < until && from < span.until) ? [] : [{ from, until }];
  });
  const evening = free.filter(({ from }) => spans.every((span) => span.until <= from));
  const added = evening[STEPS_IN_AN_HOUR] ?? evening[0] ?? free.at(-1);
  return added ? [...spans, added].sort((a, b) => a.from.localeCompare(b.from)) : null;
}
