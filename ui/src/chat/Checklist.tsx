import { Circle, CircleCheck, CircleDot } from "lucide-react";
import type { ReactNode } from "react";
import type { PlanStep } from "../ipc/bindings";
import { keepInView } from "../lib/keepInView";
import { planStatusNames } from "./strings";
import "./plan.css";

const MARKS = { open: Circle, doing: CircleDot, done: CircleCheck };

/** The steps in a call's arguments, if the model wrote them well. */
export function stepsIn(given: unknown): PlanStep[] | null {
  const { steps } = Object(given);
  if (!Array.isArray(steps)) return null;
  const filled = steps.map((step) => ({ status: "open", ...step }));
  const isStep = ({ text, status }: PlanStep): boolean =>
    typeof text === "string" && Object.hasOwn(MARKS, status);
  return filled.every(isStep) ? filled : null;
}

/** A `live` one keeps the step in hand in view. */
export function Checklist({ steps, live }: { steps: PlanStep[]; live?: boolean }): ReactNode {
  return (
    <ol className="plan-steps">
      {steps.map(({ text, status }, index) => {
        const Mark = MARKS[status];
        return (
          <li
            // biome-ignore lint/suspicious/noArrayIndexKey: a step has no identity but its place
            key={index}
            ref={live && status === "doing" ? keepInView : undefined}
            data-status={status}
          >
            <Mark role="img" aria-label={planStatusNames[status]} />
            {text}
          </li>
        );
      })}
    </ol>
  );
}
