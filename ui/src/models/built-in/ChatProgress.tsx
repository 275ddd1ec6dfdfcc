import type { ReactNode } from "react";
import { Button } from "../../components/Button";
import { FailureNotice } from "../../components/States";
import { showSetting } from "../../settings/actions";
import { s as models } from "../strings";
import { mayNeedMirror, useAwaitedModel } from "./models";
import { Progress } from "./Progress";
import { s } from "./strings";

export function ChatProgress(): ReactNode {
  const model = useAwaitedModel();
  if (!model) return null;
  return (
    <section className="stack tight" aria-label={s.progress}>
      {model.problem && (
        <FailureNotice failure={model.problem}>
          {mayNeedMirror(model) && (
            <Button onClick={() => showSetting("models", models.source)}>{s.useMirror}</Button>
          )}
        </FailureNotice>
      )}
      <div className="notice quiet">
        <Progress model={model} />
      </div>
    </section>
  );
}
