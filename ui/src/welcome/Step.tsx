import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../components/Button";
import { useStore } from "../lib/store";
import { useAwaitedModel } from "../models/built-in/models";
import { useHasModel } from "../models/useHasModel";
import { Download } from "./Download";
import { currentStep, STEPS } from "./state";
import { finish, stepBy } from "./steps";
import { s } from "./strings";

function takeFocus(heading: HTMLElement | null): void {
  heading?.focus();
}

/** Takes focus as it appears, so that a step is read out and Tab starts from its top. */
export function StepTitle({ children }: { children: string }): ReactNode {
  return (
    <h2 ref={takeFocus} className="welcome-title" tabIndex={-1}>
      {children}
    </h2>
  );
}

/** Says what a step has achieved. */
export function Done({ children }: { children: ReactNode }): ReactNode {
  return (
    <p className="welcome-done inline" role="status">
      <CircleCheck />
      <span className="clip">{children}</span>
    </p>
  );
}

interface Props {
  title: string;
  about: string;
  isDone: boolean;
  children: ReactNode;
}

export function Step({ title, about, isDone, children }: Props): ReactNode {
  const place = STEPS.indexOf(useStore(currentStep));
  const isLast = place === STEPS.length - 1;
  const awaited = useAwaitedModel();
  const canChat = useHasModel() && !awaited;
  const onward = isDone ? s.next : s.skipStep;
  return (
    <>
      <div className="welcome-body">
        <div>
          <StepTitle>{title}</StepTitle>
          <p className="muted">{about}</p>
        </div>
        {children}
        {awaited && <Download model={awaited} />}
      </div>
      <footer className="inline">
        {place > 0 && <Button onClick={() => stepBy(-1)}>{s.back}</Button>}
        <span className="grow" />
        {!isLast && (
          <Button look="quiet" onClick={() => finish(canChat)}>
            {s.skipAll}
          </Button>
        )}
        <Button
          look={isDone ? "primary" : undefined}
          onClick={() => (isLast ? finish(canChat) : stepBy(1))}
        >
          {isLast ? s.finish : onward}
        </Button>
      </footer>
    </>
  );
}
