import { ChevronUp, ListChecks, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { thenCompose } from "../app/layout";
import { IconButton } from "../components/Button";
import type { ChatId, TurnId } from "../ipc/bindings";
import { useCall } from "../ipc/queries";
import { createStore, useStore, withMembers } from "../lib/store";
import { Checklist } from "./Checklist";
import { s } from "./strings";
import "./plan.css";

/** The turns whose unfinished plans the user has put away. */
const hidden = createStore<ReadonlySet<TurnId>>(new Set());

/** The assistant's own checklist. It opens while it works, and makes room for a question. */
export function PlanBar({ chat }: { chat: ChatId }): ReactNode {
  const plan = useCall("plan", { chat }).data;
  const asking = useCall("questions", {}).data?.some((question) => question.chat === chat);
  const last = useCall("turns", { chat }).data?.at(-1);
  const working = last?.state === "running" && last.id === plan?.turn;
  const putAway = useStore(hidden);
  const [chosen, setChosen] = useState<boolean | null>(null);
  const left = plan?.steps.filter(({ status }) => status !== "done") ?? [];
  const current = left.find(({ status }) => status === "doing") ?? left[0];
  if (!plan || !current || putAway.has(plan.turn)) return null;
  const open = chosen ?? (working && !asking);
  return (
    <section className="plan" aria-label={s.plan}>
      <div className="plan-head">
        <button
          type="button"
          className="inline grow"
          aria-expanded={open}
          onClick={() => setChosen(!open)}
        >
          <ListChecks />
          <span className="grow clip">{open ? s.plan : current.text}</span>
          <span className="muted">
            {s.planDone(plan.steps.length - left.length, plan.steps.length)}
          </span>
          <ChevronUp />
        </button>
        {!working && (
          <IconButton
            icon={X}
            label={s.hidePlan}
            onClick={thenCompose(() => hidden.set(withMembers(putAway, [plan.turn], true)))}
          />
        )}
      </div>
      {open && <Checklist steps={plan.steps} live />}
    </section>
  );
}
