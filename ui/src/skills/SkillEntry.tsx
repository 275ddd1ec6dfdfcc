import { MessageSquare, Pencil, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { beginMessage } from "../chat/actions";
import { hintFor } from "../chat/completions";
import { Button } from "../components/Button";
import { showOverlay } from "../components/Dialog";
import { Entry } from "../components/Entry";
import { Switch } from "../components/Fields";
import { DeleteEntry } from "../components/prompts";
import { FailureNotice } from "../components/States";
import { toastFailure } from "../components/toasts";
import { common } from "../i18n/common";
import { say } from "../i18n/strings";
import type { SkillRow } from "../ipc/bindings";
import { call } from "../ipc/call";
import { Phrases } from "../search/Phrases";
import { ChangeTrial } from "./ChangeTrial";
import { SetAside } from "./SetAside";
import { EditSkillDialog } from "./SkillDialogs";
import { s, t } from "./strings";
import { hasVersions, useTrial } from "./useTrial";

function Buttons({ skill }: { skill: SkillRow }): ReactNode {
  const { id, title, command, source, active, user_invocable } = skill;
  const trial = useTrial(skill);
  const edit = source === "own" ? common.edit : s.editCopy;
  return (
    <div className="wrap">
      {active && user_invocable && (
        <Button icon={MessageSquare} onClick={() => beginMessage(`/${command} `)}>
          {s.use}
        </Button>
      )}
      <Button
        icon={Pencil}
        onClick={() => showOverlay(<EditSkillDialog skill={skill} draft={trial?.text} />)}
      >
        {trial ? t.editNew : edit}…
      </Button>
      {source === "own" && (
        <DeleteEntry
          name={say(title)}
          body={s.deleteBody}
          remove={() => call("delete_skill", { id })}
        />
      )}
    </div>
  );
}

function Details({ skill }: { skill: SkillRow }): ReactNode {
  const { id, name, command, alias, argument_hint, description, triggers, phrases } = skill;
  const commands = [command, alias]
    .filter((word) => word !== null)
    .map((word) => `/${word} ${hintFor(word, argument_hint)}`.trim());
  return (
    <>
      {skill.warnings.map(({ message }) => (
        <p key={message.en} className="small skill-warning">
          <TriangleAlert className="warning" />
          {say(message)}
        </p>
      ))}
      <p className="wrap muted small">
        {skill.user_invocable && s.typeToStart}
        {skill.user_invocable && commands.map((line) => <code key={line}>{line}</code>)}
        {!skill.model_invocable && <span>{s.onlyByCommand}</span>}
      </p>
      <Phrases
        name={name}
        description={description}
        phrases={phrases}
        fixed={triggers.filter((trigger) => !phrases.includes(trigger))}
        save={(phrases) => call("set_skill_phrases", { id, phrases })}
      />
    </>
  );
}

export function SkillEntry({ skill }: { skill: SkillRow }): ReactNode {
  const { id, summary, source, enabled, active, problems, warnings } = skill;
  const title = say(skill.title);
  const loaded = problems.length === 0;
  const trial = useTrial(skill);
  return (
    <Entry
      name={title}
      dimmed={!active}
      title={
        <>
          <span className="clip">{title}</span>
          {trial && <span className="chip set">{t.onTrial}</span>}
          {warnings.length > 0 && (
            <span className="warning small clip">{common.warnings(warnings.length)}</span>
          )}
        </>
      }
      detail={loaded ? say(summary) : s.broken}
      controls={
        loaded && (
          <Switch
            label={common.enable(title)}
            on={enabled}
            onChange={(enabled) => call("enable_skill", { id, enabled }).catch(toastFailure)}
          />
        )
      }
      notice={
        !loaded &&
        problems.map((problem) => <FailureNotice key={problem.message.en} failure={problem} />)
      }
    >
      {trial && <ChangeTrial trial={trial} />}
      {loaded && <Details skill={skill} />}
      {hasVersions(skill) && <SetAside skill={skill} />}
      {source !== "built_in" && <p className="muted small prose">{id}</p>}
      <Buttons skill={skill} />
    </Entry>
  );
}
