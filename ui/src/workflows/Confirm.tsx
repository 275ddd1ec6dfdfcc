import { Workflow } from "lucide-react";
import type { ReactNode } from "react";
import { Arguments } from "../chat/Arguments";
import { Card, type CardProps } from "../chat/cards/Card";
import { CallPreview, isRisky } from "../chat/cards/Previews";
import { Button } from "../components/Button";
import { useTitle } from "../definitions/useTitle";
import { common } from "../i18n/common";
import { say } from "../i18n/strings";
import type { ExpectedCall, ExpectedTool, Preview } from "../ipc/bindings";
import { toolName } from "../tools/names";
import { s } from "./strings";
import { withGaps } from "./words";
import "./workflows.css";

function nameOf({ tool, source }: ExpectedTool): string {
  return source ? `${source} · ${tool}` : toolName(tool);
}

function Given({ intent, preview }: { intent: ExpectedTool; preview?: Preview | null }): ReactNode {
  const given = Object.entries(Object(intent.arguments)).map(([name, value]) => [
    name,
    intent.unknown.includes(name) ? withGaps(value) : value,
  ]);
  return (
    <>
      {preview ? (
        <CallPreview preview={intent.unknown.length > 0 ? withGaps(preview) : preview} />
      ) : (
        <Arguments
          tool={intent.tool}
          given={Object.fromEntries(given)}
          foreign={intent.source !== null}
        />
      )}
      {intent.unknown.length > 0 && <p className="muted">{s.notYetKnown}</p>}
    </>
  );
}

function Planned({ call }: { call: ExpectedCall }): ReactNode {
  const { step, conditional, compensation, preview, every_time } = call;
  return (
    <li>
      <strong>{say(step)}</strong>
      <p className="muted small">
        {[nameOf(call), conditional && s.conditional, every_time && s.asksAgain]
          .filter(Boolean)
          .join(" · ")}
      </p>
      <div className="stack tight small">
        <Given intent={call} preview={preview} />
      </div>
      {compensation && (
        <details className="more-options small">
          <summary>{s.compensation(nameOf(compensation))}</summary>
          <Given intent={compensation} />
        </details>
      )}
    </li>
  );
}

/** The one question before a workflow's steps that cannot be undone. All of them are in view. */
export function Confirm({
  question: { workflow, calls },
  answer,
}: CardProps<"confirm">): ReactNode {
  const title = useTitle("workflow", workflow);
  return (
    <Card label={s.confirm} icon={Workflow} title={s.aboutTo(title)}>
      <ol className="planned-calls">
        {calls.map((call, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a question never changes
          <Planned key={index} call={call} />
        ))}
      </ol>
      <p className="muted small">{s.final}</p>
      <div className="wrap">
        <Button
          look={calls.some(({ preview }) => isRisky(preview)) ? undefined : "primary"}
          onClick={() => answer({ kind: "once" })}
        >
          {s.goAhead}
        </Button>
        <Button onClick={() => answer({ kind: "deny" })}>{common.cancel}</Button>
      </div>
    </Card>
  );
}
