import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { Button, IconButton } from "../components/Button";
import { showOverlay } from "../components/Dialog";
import { askToDelete } from "../components/prompts";
import { localWhen, whenLabel } from "../i18n/dates";
import type { SkillRow } from "../ipc/bindings";
import { call } from "../ipc/call";
import { useCall } from "../ipc/queries";
import { EditSkillDialog } from "./SkillDialogs";
import { asideNames, t } from "./strings";

/** The versions of a skill that a trial left behind. */
export function SetAside({ skill }: { skill: SkillRow }): ReactNode {
  const all = useCall("set_aside_versions", {}).data ?? [];
  const versions = all.filter((version) => version.skill === skill.command);
  if (versions.length === 0) return null;
  return (
    <section>
      <h4 className="list-heading">{t.setAside}</h4>
      <ul aria-label={t.setAside}>
        {versions.map(({ id, text, reason, at }) => (
          <li key={id} className="inline small">
            <span className="grow clip">
              {asideNames[reason]} <span className="muted">{whenLabel(localWhen(at))}</span>
            </span>
            <Button
              look="quiet"
              onClick={() => showOverlay(<EditSkillDialog skill={skill} draft={text} />)}
            >
              {t.open}
            </Button>
            <IconButton
              icon={Trash2}
              label={t.deleteVersion}
              onClick={() =>
                askToDelete(t.deleteVersion, t.deleteVersionBody, () =>
                  call("delete_set_aside", { id }),
                )
              }
            />
          </li>
        ))}
      </ul>
    </section>
  );
}
