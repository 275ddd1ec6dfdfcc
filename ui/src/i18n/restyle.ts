/** Shows the dates in the core's messages as the window writes them. The rule is in `dates.ts`. */

import type { When } from "../ipc/bindings";
import { toDate } from "../lib/days";
import { nearDay, timeOf, whenLabel } from "./dates";
import { today } from "./environment";

/** Titles, links and code are somebody's own text, and are left as they are. */
const QUOTED = /“[^”]*”|\[[^\]\n]*\]\([^)\n]*\)|```[\s\S]*?(?:```|$)|`[^`\n]*`/;
const DAY = String.raw`\d{4}-\d\d-\d\d`;
const TIME = String.raw`(?:[01]\d|2[0-3]):[0-5]\d`;
/** A time that begins a range of hours is not part of the date before it. */
const OWN_TIME = `(?: (?<time>${TIME})(?!–))?`;

// Only the core puts a no-break space beside the weekday, so nobody else's dates match.
const ENGLISH = outsideQuotes(
  String.raw`\b(?<on>[Oo]n )?(?<weekday>Mon|Tue|Wed|Thu|Fri|Sat|Sun)\u00a0(?<day>${DAY})${OWN_TIME}`,
);
const CHINESE = outsideQuotes(
  String.raw`(?<day>${DAY})\u00a0(?<weekday>周[一二三四五六日])${OWN_TIME}(?: (?=\p{Script=Han}))?`,
);
/** A routine's name may have quotation marks of its own, so it runs to the last one. */
const IN_SCHEDULE = new RegExp(`“.*”|(?<day>${DAY})${OWN_TIME}|(?<alone>${TIME})`, "gu");
const HAS_DAY = new RegExp(DAY);
const WEEKDAYS = ["Sun周日", "Mon周一", "Tue周二", "Wed周三", "Thu周四", "Fri周五", "Sat周六"];

type Parts = Partial<Record<"on" | "weekday" | "day" | "time" | "alone", string>>;

function outsideQuotes(pattern: string): RegExp {
  return new RegExp(`${QUOTED.source}|${pattern}`, "gu");
}

/** `restyled` is given each match's parts and the text before it. It may decline a match. */
function replace(
  text: string,
  pattern: RegExp,
  restyled: (parts: Parts, before: string) => string | undefined,
): string {
  return text.replace(pattern, (found, ...rest) => {
    const [parts, index] = [rest.at(-1), rest.at(-3)];
    return restyled(parts, text.slice(0, index)) ?? found;
  });
}

/** Nothing for a date that does not exist or has the wrong weekday, since the core writes neither. */
function whenOf({ weekday = "", day, time }: Parts): When | undefined {
  if (!day) return undefined;
  const date = toDate(day);
  const isReal = date.toJSON()?.startsWith(day) && WEEKDAYS[date.getUTCDay()]?.includes(weekday);
  if (!isReal) return undefined;
  return time ? `${day}T${time}` : day;
}

/** "due today" and "Today you are free", but "on Friday". */
function inEnglish(parts: Parts, before: string): string | undefined {
  const when = whenOf(parts);
  if (!when) return undefined;
  if (!nearDay(when)) return (parts.on ?? "") + whenLabel(when);
  return /[\p{L}”),] $/u.test(before) ? lowerFirst(whenLabel(when)) : whenLabel(when);
}

function lowerFirst(text: string): string {
  return text.charAt(0).toLowerCase() + text.slice(1);
}

function label(parts: Parts): string | undefined {
  const when = whenOf(parts);
  return when && whenLabel(when);
}

export function restyleDates(text: string): string {
  if (!HAS_DAY.test(text)) return text;
  return replace(replace(text, ENGLISH, inEnglish), CHINESE, label);
}

/** A repeat, a reminder or a routine's schedule, whose dates and times stand bare. */
export function restyleSchedule(text: string): string {
  return replace(text, IN_SCHEDULE, (parts, before) =>
    parts.alone ? timeOf(`${today()}T${parts.alone}`) : inEnglish(parts, before),
  );
}
