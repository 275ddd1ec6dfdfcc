import { Pencil, Plus, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../components/Button";
import { Entry } from "../components/Entry";
import { DeleteEntry } from "../components/prompts";
import { lineIn } from "../components/SourceDialog";
import { FailureNotice, Pending } from "../components/States";
import { common } from "../i18n/common";
import { say } from "../i18n/strings";
import type { DefinitionRow, Text } from "../ipc/bindings";
import { call } from "../ipc/call";
import { useCall } from "../ipc/queries";
import { Group } from "../settings/Setting";
import { create, edit, type Kind } from "./Editor";
import { s } from "./strings";

interface Props extends Kind {
  title: string;
  /** What else can be done with one that loaded. */
  buttons?: (name: string) => ReactNode;
}

function Row({ row, buttons, ...of }: Omit<Props, "title"> & { row: DefinitionRow }): ReactNode {
  const { id, name, title, description, built_in, problem, warnings } = row;
  function goTo(message: Text): ReactNode {
    const line = lineIn(message);
    return (
      line && (
        <button type="button" className="link" onClick={() => edit(of, row, line)}>
          {common.goToLine(line)}
        </button>
      )
    );
  }
  return (
    <Entry
      name={name}
      dimmed={problem !== null}
      title={
        <>
          <span className="clip">{say(title)}</span>
          {!problem && <span className="clip muted small">{name}</span>}
          {warnings.length > 0 && (
            <span className="warning small">{common.warnings(warnings.length)}</span>
          )}
        </>
      }
      detail={problem ? s.broken : say(description)}
      controls={built_in && <span className="muted small">{s.builtIn}</span>}
      notice={problem && <FailureNotice failure={problem}>{goTo(problem.message)}</FailureNotice>}
    >
      {warnings.map((warning) => (
        <p key={warning.en} className="step-line entry-warning">
          <TriangleAlert className="warning" />
          <span>
            {say(warning)} {goTo(warning)}
          </span>
        </p>
      ))}
      {!built_in && <p className="muted small prose">{id}</p>}
      <div className="wrap">
        {!problem && buttons?.(name)}
        <Button icon={Pencil} onClick={() => edit(of, row)}>
          {common.edit}…
        </Button>
        {!built_in && (
          <DeleteEntry
            name={name}
            body={s.deleteBody}
            remove={() => call(`delete_${of.kind}`, { id })}
          />
        )}
      </div>
    </Entry>
  );
}

/** A folder of agents or of workflows, as a section of Settings. */
export function Definitions({ title, buttons, ...of }: Props): ReactNode {
  const rows = useCall(`${of.kind}s`, {});
  if (!rows.data) return <Pending query={rows} />;
  return (
    <Group
      title={title}
      hint={of.words.hint}
      actions={
        <Button icon={Plus} onClick={() => create(of)}>
          {of.words.create}
        </Button>
      }
    >
      <ul className="entries" aria-label={title}>
        {rows.data.map((row) => (
          <Row key={row.id} row={row} buttons={buttons} {...of} />
        ))}
      </ul>
    </Group>
  );
}
