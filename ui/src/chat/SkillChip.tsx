import { BookOpen, X } from "lucide-react";
import type { ReactNode } from "react";
import { thenCompose } from "../app/layout";
import { toastFailure } from "../components/toasts";
import type { ChatId } from "../ipc/bindings";
import { call } from "../ipc/call";
import { useCall } from "../ipc/queries";
import { useSkillTitle } from "../skills/useSkillTitle";
import { s } from "./strings";

/** The skill that will guide the next reply. */
export function SkillChip({ chat }: { chat: ChatId }): ReactNode {
  const skill = useCall("loaded_skill", { chat }).data;
  const title = useSkillTitle(skill ?? "");
  if (!skill) return null;
  return (
    <button
      type="button"
      className="chip set"
      aria-label={s.dismissSkill(title)}
      title={s.dismissSkill(title)}
      onClick={thenCompose(() => call("dismiss_skill", { chat }).catch(toastFailure))}
    >
      <BookOpen />
      <span className="clip">{title}</span>
      <X />
    </button>
  );
}
