import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Button } from "../components/Button";
import { closeOverlay, Dialog } from "../components/Dialog";
import { AreaField, Field, GrowingText, TextField } from "../components/Fields";
import { FormDialog, SaveButtons } from "../components/FormDialog";
import { FailureNotice, Pending } from "../components/States";
import { common } from "../i18n/common";
import type { NewSkill, SkillFile, SkillRow } from "../ipc/bindings";
import { call } from "../ipc/call";
import { useCall } from "../ipc/queries";
import { s, t } from "./strings";
import { useTrial } from "./useTrial";

export function NewSkillDialog(): ReactNode {
  const [skill, setSkill] = useState<NewSkill>({ name: "", description: "", instructions: "" });
  const saving = useMutation({
    mutationFn: () => call("create_skill", { skill }),
    onSuccess: closeOverlay,
  });
  const filled = Object.values(skill).map((text) => text.trim());
  return (
    <FormDialog
      title={s.create}
      shape="medium"
      unsaved={filled.some(Boolean)}
      outcome={saving.error && <FailureNotice failure={saving.error} />}
      onSubmit={saving.mutate}
      footer={
        <SaveButtons
          label={common.create}
          disabled={!filled.every(Boolean)}
          busy={saving.isPending}
        />
      }
    >
      <TextField
        label={s.name}
        hint={s.nameHint}
        placeholder="packing-list"
        value={skill.name}
        onChange={(name) => setSkill({ ...skill, name })}
      />
      <Field label={s.when} hint={s.whenHint}>
        {(id) => (
          <GrowingText
            id={id}
            className="input"
            placeholder={s.whenPlaceholder}
            value={skill.description}
            onChange={({ target }) => setSkill({ ...skill, description: target.value })}
          />
        )}
      </Field>
      <AreaField
        label={s.instructions}
        className="input"
        spellCheck
        rows={8}
        placeholder={s.instructionsPlaceholder}
        value={skill.instructions}
        onChange={(instructions) => setSkill({ ...skill, instructions })}
      />
    </FormDialog>
  );
}

interface EditProps {
  skill: SkillRow;
  /** Another version's text, to begin from. */
  draft?: string;
}

function Editor({ skill, file, draft = file.text }: EditProps & { file: SkillFile }): ReactNode {
  const { id, name, source, active } = skill;
  const trial = useTrial(skill);
  const [text, setText] = useState(draft);
  const saving = useMutation({
    mutationFn: (tryFirst: boolean): Promise<unknown> =>
      tryFirst
        ? call("begin_trial", { id, text, share: trial?.share ?? "half" })
        : call("save_skill", { id, text, previous: file.text }),
    onSuccess: closeOverlay,
  });
  const disabled = text === (trial ?? file).text || saving.isPending;
  const hints = common.sentences([source !== "own" && s.copyHint, active && t.tryHint]);
  return (
    <FormDialog
      title={common.editTitle(name)}
      shape="wide"
      unsaved={text !== draft}
      outcome={saving.error && <FailureNotice failure={saving.error} />}
      onSubmit={() => saving.mutate(Boolean(trial))}
      footer={
        <>
          <Button onClick={closeOverlay}>{common.cancel}</Button>
          {active && !trial && (
            <Button disabled={disabled} onClick={() => saving.mutate(true)}>
              {t.tryFirst}
            </Button>
          )}
          <Button type="submit" look="primary" disabled={disabled}>
            {trial ? t.restart : common.save}
          </Button>
        </>
      }
    >
      {(trial || hints) && <p className="muted">{trial ? t.restartHint : hints}</p>}
      <AreaField
        label="SKILL.md"
        hint={file.files.length > 0 && s.otherFiles(common.list(file.files))}
        className="input mono skill-text"
        value={text}
        onChange={setText}
      />
    </FormDialog>
  );
}

export function EditSkillDialog({ skill, draft }: EditProps): ReactNode {
  const file = useCall("read_skill", { id: skill.id }, { gcTime: 0 });
  if (file.data) return <Editor skill={skill} file={file.data} draft={draft} />;
  return (
    file.error && (
      <Dialog title={common.editTitle(skill.name)}>
        <Pending query={file} />
      </Dialog>
    )
  );
}
