import { CircleAlert, Info, LoaderCircle, type LucideIcon } from "lucide-react";
import { Component, type ReactNode, Suspense } from "react";
import { common } from "../i18n/common";
import { say } from "../i18n/strings";
import type { Failure } from "../ipc/bindings";
import { toFailure } from "../ipc/call";
import { Button } from "./Button";
import "./states.css";

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  hint: string;
  children?: ReactNode;
}

export function Empty({ icon: Icon, title, hint, children }: EmptyProps): ReactNode {
  return (
    <div className="state">
      <span className="state-icon">
        <Icon />
      </span>
      <h2>{title}</h2>
      <p className="muted">{hint}</p>
      {children}
    </div>
  );
}

/** Shows only after a moment, so that a quick load does not flicker. */
function Loading(): ReactNode {
  return (
    <div className="state loading" role="status" aria-label={common.loading}>
      <LoaderCircle className="spin muted" />
    </div>
  );
}

interface FailureProps {
  failure: Failure;
  onRetry?: () => void;
  /** For a limit that was met, where nothing has gone wrong. */
  calm?: boolean;
  /** Other ways forward. */
  children?: ReactNode;
}

export function FailureNotice({ failure, onRetry, calm, children }: FailureProps): ReactNode {
  const { message, suggestion } = toFailure(failure);
  return (
    <div className={calm ? "notice" : "notice failure"} role={calm ? "status" : "alert"}>
      {calm ? <Info /> : <CircleAlert />}
      <div className="grow">
        <p className="prose">{say(message)}</p>
        <p className="muted">{say(suggestion)}</p>
        {(onRetry || children) && (
          <div className="wrap">
            {onRetry && <Button onClick={() => onRetry()}>{common.retry}</Button>}
            {children}
          </div>
        )}
      </div>
    </div>
  );
}

/** Stands in for a reply that has not come: loading, or why it failed. */
export function Pending({
  query,
}: {
  query: { error: Failure | null; refetch: () => unknown };
}): ReactNode {
  if (!query.error) return <Loading />;
  return (
    <div className="state">
      <FailureNotice failure={query.error} onRetry={query.refetch} />
    </div>
  );
}

/** Keeps a part that is loading, or has crashed, from taking the rest of the window with it. */
export class Boundary extends Component<{ children: ReactNode }, { error: Failure | null }> {
  state: { error: Failure | null } = { error: null };

  static getDerivedStateFromError(error: unknown): { error: Failure } {
    return { error: toFailure(error) };
  }

  render(): ReactNode {
    const { error } = this.state;
    if (error) return <Pending query={{ error, refetch: () => this.setState({ error: null }) }} />;
    return <Suspense fallback={<Loading />}>{this.props.children}</Suspense>;
  }
}
