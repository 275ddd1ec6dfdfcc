import type { ComponentProps, ReactNode } from "react";
import { FailureNotice } from "../components/States";
import { say } from "../i18n/strings";
import { withoutSteps } from "./words";

/** Why a run ended early, beside its steps. Saying no is a choice, so it does not look like a fault. */
export function Unfinished({ failure, ...ways }: ComponentProps<typeof FailureNotice>): ReactNode {
  const cause = withoutSteps(failure);
  if (cause.code !== "denied") return <FailureNotice failure={cause} {...ways} />;
  return (
    <p className="muted prose" role="status">
      {say(cause.message)}
    </p>
  );
}
