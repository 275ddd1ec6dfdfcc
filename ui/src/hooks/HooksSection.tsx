import { Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../components/Button";
import { showOverlay } from "../components/Dialog";
import { FailureNotice, Pending } from "../components/States";
import { Verbatim } from "../components/Verbatim";
import { common } from "../i18n/common";
import type { HookRow } from "../ipc/bindings";
import { useCall } from "../ipc/queries";
import { Group } from "../settings/Setting";
import { HooksEditor } from "./HooksEditor";
import "./hooks.css";
import { Problems } from "./Problems";
import { eventNames, s } from "./strings";

function Starter({ previous }: { previous: string }): ReactNode {
  const guard = { type: "command", command: s.exampleCommand, onFailure: "block" };
  const hooks = { UserPromptSubmit: [{ hooks: [guard] }] };
  const example = `${JSON.stringify({ hooks }, null, 2)}\n`;
  return (
    <div className="settings-card">
      <div className="stack tight hook">
        <p className="hook-title">{s.none}</p>
        <p className="muted small">{s.noneHint}</p>
        <Verbatim label={s.example} text={example} />
        <div className="wrap">
          <Button onClick={() => showOverlay(<HooksEditor previous={previous} draft={example} />)}>
            {s.useExample}
          </Button>
        </div>
      </div>
    </div>
  );
}

function Row({ hook: { event, matcher, command, seconds } }: { hook: HookRow }): ReactNode {
  return (
    <li className="stack tight hook">
      <p className="wrap">
        <span className="hook-title">{eventNames[event]}</span>
        {matcher && <code>{matcher}</code>}
        <span className="muted small">
          {event} · {s.limit(seconds)}
        </span>
      </p>
      <Verbatim label={s.command} text={command} />
    </li>
  );
}

export default function HooksSection(): ReactNode {
  const file = useCall("hooks", {});
  if (!file.data || file.error) return <Pending query={file} />;
  const { path, text, hooks, problems, failure } = file.data;
  const edit = (line?: number): void => showOverlay(<HooksEditor previous={text} line={line} />);
  return (
    <Group
      title={s.hooks}
      hint={s.hint}
      actions={
        <Button icon={Pencil} onClick={() => edit()}>
          {common.edit}…
        </Button>
      }
    >
      {failure && <FailureNotice failure={failure} />}
      <Problems problems={problems} onPick={edit} />
      {hooks.length > 0 && (
        <ul className="settings-card">
          {hooks.map((hook, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a hook has only its place in the file
            <Row key={index} hook={hook} />
          ))}
        </ul>
      )}
      {hooks.length + problems.length === 0 && <Starter previous={text} />}
      <p className="muted small prose">{s.savedIn(path)}</p>
    </Group>
  );
}
