import type { ReactNode } from "react";
import { FailureNotice } from "../components/States";
import { keepInView } from "../lib/keepInView";
import { mayNeedMirror, type Unfinished } from "../models/built-in/models";
import { Progress } from "../models/built-in/Progress";
import { s as builtIn } from "../models/built-in/strings";
import { SourceCard } from "../models/SourceSettings";

/** The built-in model's download, which carries on through every step. */
export function Download({ model }: { model: Unfinished }): ReactNode {
  return (
    <section className="welcome-download stack tight" aria-label={builtIn.progress}>
      <div className="notice quiet">
        <Progress model={model} />
      </div>
      {model.problem && (
        <div ref={keepInView}>
          <FailureNotice failure={model.problem} />
        </div>
      )}
      {mayNeedMirror(model) && <SourceCard />}
    </section>
  );
}
