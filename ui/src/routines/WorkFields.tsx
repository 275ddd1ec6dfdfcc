/** A routine stores one message, such as `/skill:name` or `/workflow:name`, since the two can share a name. */

import { type ReactNode, useState } from "react";
import { Field, GrowingText, Segments, Select, TextField } from "../components/Fields";
import { say } from "../i18n/strings";
import type { Text } from "../ipc/bindings";
import { useCall } from "../ipc/queries";
import { useHasModel } from "../models/useHasModel";
import { kindNames, s } from "./strings";

const KINDS = ["prompt", "skill", "workflow"] as const;
type Kind = (typeof KINDS)[number];
const COMMAND = /^\/(?:(skill|workflow):)?(\S+) ?(.*)$/s;

function useCommands(): Record<Kind, Map<string, { title: Text; description: Text }>> {
  const skills = useCall("list_skills", {}).data ?? [];
  const workflows = useCall("workflows", {}).data ?? [];
  return {
    prompt: new Map(),
    skill: new Map(
      skills
        .filter(({ active, user_invocable }) => active && user_invocable)
        .map(({ command, title, summary }) => [command, { title, description: summary }]),
    ),
    workflow: new Map(
      workflows
        .filter(({ problem }) => !problem)
        .map(({ name, title, description }) => [name, { title, description }]),
    ),
  };
}

interface Props {
  message: string;
  onChange: (message: string) => void;
}

export function WorkFields({ message, onChange }: Props): ReactNode {
  const commands = useCommands();
  const hasModel = useHasModel();
  const [, stated, command = "", input = ""] = COMMAND.exec(message) ?? [];
  const [chosen, setChosen] = useState<Kind | null>(command ? null : "prompt");
  const [setAside, putAside] = useState<Partial<Record<Kind, string>>>({});
  const fits = (kind: Kind): boolean => (stated ? kind === stated : commands[kind].has(command));
  const kind = chosen ?? KINDS.find(fits) ?? "prompt";
  // One that is off or gone is still what the routine is set to.
  const names = new Set(["", ...commands[kind].keys(), command]);
  const description = commands[kind].get(command)?.description;

  function labelOf(name: string): string {
    const title = commands[kind].get(name)?.title;
    return title ? say(title) : name || s.choose;
  }

  function choose(next: Kind): void {
    if (next === kind) return;
    putAside({ ...setAside, [kind]: message });
    setChosen(next);
    onChange(setAside[next] ?? "");
  }

  return (
    <>
      <div>
        <Segments
          label={s.runs}
          value={kind}
          options={KINDS.map((kind) => [kind, kindNames[kind]])}
          onChange={choose}
        />
      </div>
      {kind === "prompt" ? (
        <Field label={s.prompt}>
          {(id) => (
            <GrowingText
              id={id}
              className="input routine-prompt"
              placeholder={s.promptPlaceholder}
              value={message}
              onChange={(event) => {
                setChosen("prompt");
                onChange(event.target.value);
              }}
            />
          )}
        </Field>
      ) : (
        <>
          <Field label={kindNames[kind]} hint={description && say(description)}>
            {(id) => (
              <Select
                id={id}
                value={command}
                options={[...names].map((name) => [name, labelOf(name)])}
                onChange={(name) => {
                  setChosen(kind);
                  onChange(name && `/${kind}:${name} ${input}`);
                }}
              />
            )}
          </Field>
          <TextField
            label={s.input}
            placeholder={s.optional}
            disabled={!command}
            value={input}
            onChange={(input) => onChange(`/${kind}:${command} ${input}`)}
          />
        </>
      )}
      {!hasModel && kind !== "workflow" && <p className="warning small">{s.needsModel}</p>}
    </>
  );
}
