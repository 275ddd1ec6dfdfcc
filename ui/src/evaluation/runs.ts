import { duration, money } from "../i18n/amounts";
import { localWhen, whenLabel } from "../i18n/dates";
import type { EvaluationRun, Score } from "../ipc/bindings";
import { s, suiteNames } from "./strings";

interface Measure {
  name: string;
  count: number;
  of: number;
}

export function measuresOf(score: Score): Measure[] {
  const measure = (name: string, rate: number, of: number): Measure => ({
    name,
    count: Math.round(rate * of),
    of,
  });
  return [
    measure(s.completion, score.completion, score.cases),
    measure(s.toolChoice, score.tool_accuracy, score.cases),
    measure(s.details, score.argument_accuracy, score.arguments_judged),
    measure(s.recovery, score.recovery, score.recoveries_judged),
  ];
}

/** The time that a run took, and its price if it had one. */
export function costOf({ scorecard: { cost }, currency }: EvaluationRun): string {
  const time = duration(cost.milliseconds);
  return cost.money ? `${money(cost.money, currency)} · ${time}` : time;
}

/** Enough to know a message by. A case's may be a megabyte long. */
export function opening(text: string, length = 120): string {
  const kept = [...text.slice(0, 2 * length)].slice(0, length).join("");
  return kept === text ? text : `${kept}…`;
}

export function tokensOf({ scorecard: { cost } }: EvaluationRun): string {
  return s.spent(cost.input + cost.output, cost.calls);
}

export function subjectOf({ id, suite, skill, started }: EvaluationRun): string {
  const named = Object.hasOwn(suiteNames, suite) ? suiteNames[suite as "all"] : suite;
  return `#${id} · ${skill ? s.ofSkill(skill) : named} · ${whenLabel(localWhen(started))}`;
}

export function verdictOf({ state, scorecard: { passed, cases } }: EvaluationRun): string {
  if (state === "done") return s.passedOf(passed, cases);
  return state === "failed" ? s.brokeOff : s.stopped;
}
