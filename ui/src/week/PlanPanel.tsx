import { type UseQueryResult, useMutation } from "@tanstack/react-query";
import { type ReactNode, useEffect, useRef } from "react";
import { arriving } from "../app/layout";
import { Button } from "../components/Button";
import { FailureNotice, Pending } from "../components/States";
import { announce } from "../history/actions";
import { lengthLabel } from "../i18n/amounts";
import { common } from "../i18n/common";
import { dayLabel, timeOf } from "../i18n/dates";
import { today } from "../i18n/environment";
import type { DayPlan, Misfit } from "../ipc/bindings";
import { call } from "../ipc/call";
import { refresh } from "../ipc/queries";
import { addDays } from "../lib/days";
import { showSettings } from "../settings/actions";
import { opened } from "../tasks/state";
import { minutesBetween } from "./minutes";
import { closePlan, goTo, planDay } from "./state";
import { s } from "./strings";

function reasonOf(reason: Misfit, length: string): string {
  switch (reason) {
    case "no_room":
      return s.noRoom(length);
    case "too_late":
      return s.tooLate(length);
  }
}

function summaryOf({ is_over, blocks, left }: DayPlan): string {
  if (is_over) return s.dayIsOver;
  if (blocks.length === 0) return left.length > 0 ? s.nothingFits : s.nothingToPlan;
  const minutes = blocks.reduce((sum, { start, end }) => sum + minutesBetween(start, end), 0);
  return s.fits(blocks.length, lengthLabel(minutes));
}

function Fitted({ plan }: { plan: DayPlan }): ReactNode {
  return (
    <ul className="plan-fitted" aria-label={s.proposed}>
      {plan.blocks.map(({ task, title, start }) => (
        <li key={task}>
          <span className="muted">{timeOf(start)}</span>
          <span className="clip">{title}</span>
        </li>
      ))}
    </ul>
  );
}

function LeftOut({ plan }: { plan: DayPlan }): ReactNode {
  return (
    <>
      <h3>{s.doesNotFit}</h3>
      <ul aria-label={s.doesNotFit}>
        {plan.left.map(({ task, title, minutes, reason }) => (
          <li key={task}>
            <button type="button" className="plan-left" onClick={() => opened.set(task)}>
              <span>{title}</span>
              <span className="muted small">{reasonOf(reason, lengthLabel(minutes))}</span>
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}

function Proposal({ plan }: { plan: DayPlan }): ReactNode {
  const footer = useRef<HTMLElement>(null);
  const accepting = useMutation({
    mutationFn: () => call("accept_plan", { plan }),
    async onSuccess(receipt): Promise<void> {
      announce(receipt);
      await refresh("agenda");
      goTo(plan.day, "day");
      closePlan();
    },
  });
  async function planAgain(): Promise<void> {
    await refresh("plan_day");
    accepting.reset();
  }
  const failure = accepting.error;
  const changes =
    !plan.is_over && (plan.blocks.length > 0 || plan.left.some((left) => left.loses_block));

  // Enter then does what is offered.
  // biome-ignore lint/correctness/useExhaustiveDependencies: a failure changes what is offered
  useEffect(() => footer.current?.querySelector("button")?.focus(), [failure]);

  function offer(): ReactNode {
    const primary = (label: string, run: () => unknown): ReactNode => (
      <Button look="primary" busy={accepting.isPending} onClick={run}>
        {label}
      </Button>
    );
    if (failure) return primary(s.planAgain, planAgain);
    if (plan.is_over) return primary(s.planTomorrow, () => planDay(addDays(today(), 1)));
    return changes && primary(s.accept, () => accepting.mutate());
  }

  return (
    <>
      <div className="plan-body">
        {failure ? (
          <FailureNotice failure={failure} calm={failure.code === "stale_plan"} />
        ) : (
          <p role="status">{summaryOf(plan)}</p>
        )}
        {plan.blocks.length > 0 && <Fitted plan={plan} />}
        {!plan.is_over && plan.left.length > 0 && <LeftOut plan={plan} />}
        {(plan.is_over || plan.left.length > 0) && (
          <button
            type="button"
            className="link small"
            onClick={arriving(() => showSettings("day"))}
          >
            {s.workingHours}
          </button>
        )}
      </div>
      <footer ref={footer}>
        {offer()}
        <Button onClick={closePlan}>{changes ? common.cancel : common.close}</Button>
        {changes && <p className="muted small">{s.notYet}</p>}
      </footer>
    </>
  );
}

/** What a proposed plan leaves out, and the buttons that accept it or put it away. */
export function PlanPanel(props: { day: string; request: UseQueryResult<DayPlan> }): ReactNode {
  const { day, request } = props;
  const title = s.planFor(dayLabel(day));
  return (
    <section className="week-side week-plan" aria-label={title}>
      <header>
        <h2>{title}</h2>
      </header>
      {request.data && !request.error ? (
        <Proposal key={day} plan={request.data} />
      ) : (
        <Pending query={request} />
      )}
    </section>
  );
}
