import { Pause, Play, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button, IconButton } from "../../components/Button";
import { toastFailure } from "../../components/toasts";
import { largeSize, percent } from "../../i18n/amounts";
import { call } from "../../ipc/call";
import { askToRemove, download, type Unfinished } from "./models";
import { s, stages } from "./strings";
import "./built-in.css";

function detailOf({ state, completed, total }: Unfinished): string {
  if (state === "waiting") return s.waitingHint;
  if (state === "warming_up") return s.warmingHint;
  if (state !== "preparing") return s.partOf(largeSize(completed), largeSize(total));
  return `${percent(total && completed / total)} · ${s.preparingHint}`;
}

/** How far a model has got, with the buttons that pause, resume and cancel it. */
export function Progress({ model }: { model: Unfinished }): ReactNode {
  const { name, state, completed, total } = model;
  const paused = state === "paused";
  const stage = stages[state](name);
  const toggle = (): Promise<unknown> =>
    (paused ? download(model) : call("pause_model_download", {})).catch(toastFailure);
  return (
    <div className="model-progress grow" data-paused={paused}>
      <div className="inline">
        <div className="grow">
          <h3 aria-live="polite">{stage}</h3>
          <p className="muted small">{detailOf(model)}</p>
        </div>
        {state !== "warming_up" && (
          <>
            <Button icon={paused ? Play : Pause} onClick={toggle}>
              {paused ? s.resume : s.pause}
            </Button>
            <IconButton icon={X} label={s.cancel} onClick={() => askToRemove(model)} />
          </>
        )}
      </div>
      <progress aria-label={stage} max={total || 1} value={total ? completed : undefined} />
    </div>
  );
}
