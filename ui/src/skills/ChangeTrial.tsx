import { useMutation } from "@tanstack/react-query";
import { Check, Play, Plus, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { Rate } from "../activity/Rate";
import { Button } from "../components/Button";
import { Dialog, showOverlay } from "../components/Dialog";
import { Segments } from "../components/Fields";
import { FailureNotice, Pending } from "../components/States";
import { toast, toastFailure } from "../components/toasts";
import { writeCase } from "../evaluation/CaseEditor";
import { Comparison, SideBySide } from "../evaluation/Comparison";
import { Estimate, Progress } from "../evaluation/Starting";
import { s as evaluation } from "../evaluation/strings";
import { timeOrDash } from "../i18n/amounts";
import { number } from "../i18n/strings";
import type { Figures, Share, Trial } from "../ipc/bindings";
import { call } from "../ipc/call";
import { useCall } from "../ipc/queries";
import { shareNames, t } from "./strings";

const SHARES: Share[] = ["none", "tenth", "half", "all"];
/** With fewer uses of either version, a difference is as likely to be chance. */
const ENOUGH_USES = 10;

function InUse({ trial: { id, share } }: { trial: Trial }): ReactNode {
  const request = useCall("trial_figures", { trial: id });
  if (!request.data) return <Pending query={request} />;
  const { old, new: changed } = request.data;
  const row = (
    name: string,
    show: (figures: Figures) => ReactNode,
  ): [string, ReactNode, ReactNode] => [name, show(old), show(changed)];
  const few = Math.min(old.uses, changed.uses) < ENOUGH_USES;
  return (
    <div className="stack tight">
      <div className="wrap">
        <h4 className="grow">{t.share}</h4>
        <Segments
          label={t.share}
          value={share}
          options={SHARES.map((share) => [share, shareNames[share]])}
          onChange={(share) => call("set_trial_share", { trial: id, share }).catch(toastFailure)}
        />
      </div>
      {old.uses + changed.uses === 0 ? (
        <p className="muted small">{t.noUses}</p>
      ) : (
        <>
          <SideBySide
            label={t.figures}
            names={[t.old, t.new]}
            rows={[
              row(t.uses, ({ uses }) => number(uses)),
              row(t.errors, ({ failures, uses }) => <Rate count={failures} of={uses} />),
              row(t.undone, ({ undone, changed }) => <Rate count={undone} of={changed} />),
              row(t.time, ({ median_milliseconds }) => timeOrDash(median_milliseconds)),
            ]}
          />
          {few && <p className="muted small">{t.fewUses}</p>}
        </>
      )}
    </div>
  );
}

function OnCases({ trial: { id, skill, runs: ids } }: { trial: Trial }): ReactNode {
  const request = { skill: { name: skill, text: "" } };
  const estimate = useCall("estimate_evaluation", { request });
  const runs = useCall("evaluations", {}).data ?? [];
  const comparing = useMutation({
    mutationFn: () => call("compare_trial", { trial: id }),
    onError: toastFailure,
  });
  const running = runs.find((run) => run.state === "running" && run.skill === skill);
  const [before, after] = ids.map((id) => runs.find((run) => run.id === id));

  if (running) {
    const title = ids.length === 0 ? t.testingOld : t.testingNew;
    return <Progress title={title} done={running.scorecard.cases} total={running.total} />;
  }
  if (estimate.error?.code === "no_cases") {
    return (
      <div className="wrap">
        <p className="grow estimate muted small">{t.noCases}</p>
        <Button icon={Plus} onClick={() => writeCase(evaluation.skillStarter(skill))}>
          {evaluation.newCase}
        </Button>
      </div>
    );
  }
  if (estimate.error) return <FailureNotice failure={estimate.error} />;
  const details = before && after && (
    <Dialog title={t.onCasesOf(skill)} shape="wide">
      <Comparison before={before.id} after={after.id} names={[t.old, t.new]} />
    </Dialog>
  );
  return (
    <>
      {before && after && (
        <p className="wrap">
          {t.verdict(before.scorecard.passed, after.scorecard.passed, after.total)}
          <button type="button" className="link" onClick={() => showOverlay(details)}>
            {t.seeCases}
          </button>
        </p>
      )}
      {estimate.data && (
        <div className="wrap small">
          <Estimate estimate={estimate.data} times={2} />
          <Button icon={Play} busy={comparing.isPending} onClick={() => comparing.mutate()}>
            {t.compare}
          </Button>
        </div>
      )}
    </>
  );
}

export function ChangeTrial({ trial }: { trial: Trial }): ReactNode {
  const ending = useMutation({
    mutationFn: async (promote: boolean) => {
      await call(promote ? "promote_trial" : "roll_back_trial", { trial: trial.id });
      const message = promote ? t.promoted(trial.skill) : t.rolledBack(trial.skill);
      toast({ slot: "skills", message, detail: t.keptAside });
    },
  });
  return (
    <section className="change-trial" aria-label={t.trialOf(trial.skill)}>
      <InUse trial={trial} />
      <div className="stack tight">
        <h4>{t.onCases}</h4>
        <OnCases trial={trial} />
      </div>
      <div className="stack tight">
        {ending.error && <FailureNotice failure={ending.error} />}
        <div className="wrap">
          <Button
            look="primary"
            icon={Check}
            disabled={ending.isPending}
            onClick={() => ending.mutate(true)}
          >
            {t.promote}
          </Button>
          <Button icon={Undo2} disabled={ending.isPending} onClick={() => ending.mutate(false)}>
            {t.rollBack}
          </Button>
        </div>
      </div>
    </section>
  );
}
