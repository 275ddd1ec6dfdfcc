import type { ReactNode } from "react";
import { Button } from "../../components/Button";
import { FailureNotice } from "../../components/States";
import { useCall } from "../../ipc/queries";
import { showSettings } from "../../settings/actions";
import { isUnderWay, isUnfinished, type Unfinished, useBuiltInModels } from "./models";
import { Progress } from "./Progress";
import { s } from "./strings";

const SOURCE_FAULTS = ["download_failed", "bad_checksum"];

/** The model that is being got ready, or the paused one that new chats are waiting for. */
function useAwaitedModel(): Unfinished | undefined {
  const usual = useCall("provider_choices", {}).data?.default?.model;
  const unfinished = useBuiltInModels().data?.filter(isUnfinished);
  return unfinished?.find(isUnderWay) ?? unfinished?.find(({ name }) => name === usual);
}

export function ChatProgress(): ReactNode {
  const model = useAwaitedModel();
  if (!model) return null;
  return (
    <section className="stack tight" aria-label={s.progress}>
      {model.problem && (
        <FailureNotice failure={model.problem}>
          {SOURCE_FAULTS.includes(model.problem.code) && (
            <Button onClick={() => showSettings("models")}>{s.useMirror}</Button>
          )}
        </FailureNotice>
      )}
      <div className="notice quiet">
        <Progress model={model} />
      </div>
    </section>
  );
}
