import type { ReactNode } from "react";
import { Button } from "../components/Button";
import { toastFailure } from "../components/toasts";
import type { ModelChoice } from "../ipc/bindings";
import { call } from "../ipc/call";
import { s } from "./strings";

/** Makes a model the default, or says that it is. */
export function DefaultButton({
  model,
  isDefault,
}: {
  model: ModelChoice;
  isDefault: boolean;
}): ReactNode {
  if (isDefault) return <span className="chip set">{s.isDefault}</span>;
  return (
    <Button look="quiet" onClick={() => call("set_default_model", { model }).catch(toastFailure)}>
      {s.makeDefault}
    </Button>
  );
}
