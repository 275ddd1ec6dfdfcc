import { useMutation } from "@tanstack/react-query";
import { Square } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../components/Button";
import { toastFailure } from "../components/toasts";
import { money } from "../i18n/amounts";
import type { EvaluationEstimate } from "../ipc/bindings";
import { call } from "../ipc/call";
import { s } from "./strings";
import "./evaluation.css";

/** What running the cases `times` over is likely to cost. */
export function Estimate({
  estimate: { money: amount, currency, cases, requests, input, output },
  times = 1,
}: {
  estimate: EvaluationEstimate;
  times?: number;
}): ReactNode {
  const known = amount ? s.costsAbout(money(times * amount, currency)) : s.free;
  const tokens = Number((times * (input + output)).toPrecision(2));
  return (
    <div className="grow estimate">
      <p>{amount === null ? s.unpriced : known}</p>
      <p className="muted small">{s.size(cases, times * requests, tokens)}</p>
    </div>
  );
}

export function Progress({
  title,
  done,
  total,
}: {
  title: string;
  done: number;
  total: number;
}): ReactNode {
  const stopping = useMutation({
    mutationFn: () => call("stop_evaluation", {}),
    onError: toastFailure,
  });
  return (
    <div className="stack tight grow">
      <div className="inline">
        <div className="grow" role="status">
          <p className="clip">{title}</p>
          <p className="muted small">{s.progress(done, total)}</p>
        </div>
        {/* It takes the focus only from Start, whose place it takes. */}
        <Button
          autoFocus={document.activeElement?.closest("nav") === null}
          icon={Square}
          busy={stopping.isPending}
          onClick={() => stopping.mutate()}
        >
          {s.stop}
        </Button>
      </div>
      <progress aria-label={title} value={done} max={total} />
    </div>
  );
}
