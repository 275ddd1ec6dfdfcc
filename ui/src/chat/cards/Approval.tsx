import {
  EyeOff,
  FilePen,
  FilePlus,
  Globe,
  type LucideIcon,
  Repeat,
  ShieldQuestionMark,
  SquareTerminal,
} from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../../components/Button";
import { useTitle } from "../../definitions/useTitle";
import { nameOf } from "../../files/paths";
import { actorName } from "../../i18n/actors";
import { common } from "../../i18n/common";
import { say } from "../../i18n/strings";
import type { Actor } from "../../ipc/bindings";
import { toolName } from "../../tools/names";
import { Arguments } from "../Arguments";
import { Card, type CardProps } from "./Card";
import { CallPreview, isRisky } from "./Previews";
import { routineVerbs, s, sensitiveNames } from "./strings";

function useAskerName(asker: Actor): string {
  const isDefined = asker.kind === "agent" || asker.kind === "workflow";
  const title = useTitle(isDefined ? asker.kind : "agent", isDefined ? asker.name : "");
  return actorName(isDefined ? { ...asker, name: title } : asker);
}

function headOf(question: CardProps<"approval">["question"], who: string): [LucideIcon, string] {
  const { tool, source, preview } = question;
  switch (preview?.kind) {
    case "file":
      return preview.new
        ? [FilePlus, s.wantsToCreate(who, nameOf(preview.path))]
        : [FilePen, s.wantsToChange(who, nameOf(preview.path))];
    case "shell":
      return [SquareTerminal, s.wantsToRun(who)];
    case "page":
      return [Globe, s.wantsToRead(who)];
    case "routine":
      return [Repeat, s.wantsToSchedule(who, routineVerbs[preview.action], preview.name)];
    default:
      return [ShieldQuestionMark, s.wantsTo(who, source ? tool : toolName(tool))];
  }
}

export function Approval({ question, answer }: CardProps<"approval">): ReactNode {
  const { source, private: masked, preview, verb, every_time, repeated } = question;
  const [icon, title] = headOf(question, useAskerName(question.asker));
  const risky = masked.length > 0 || repeated || isRisky(preview);
  return (
    <Card label={s.approval} icon={icon} title={title}>
      {source && <p className="muted small">{s.from(source)}</p>}
      {preview ? (
        <CallPreview preview={preview} />
      ) : (
        <div className="question-facts">
          <Arguments tool={question.tool} given={question.arguments} foreign={source !== null} />
        </div>
      )}
      {masked.length > 0 && (
        <p className="notice failure small" role="note">
          <EyeOff />
          {s.revealed(common.list([...new Set(masked)].map((kind) => sensitiveNames[kind])))}
        </p>
      )}
      {repeated && (
        <p className="notice failure small" role="note">
          <Repeat />
          {s.repeated}
        </p>
      )}
      <div className="wrap">
        <Button look={risky ? undefined : "primary"} onClick={() => answer({ kind: "once" })}>
          {verb ? say(verb) : s.once}
        </Button>
        {masked.length === 0 && !every_time && (
          <Button onClick={() => answer({ kind: "always" })}>{s.always}</Button>
        )}
        <Button onClick={() => answer({ kind: "deny" })}>{verb ? common.cancel : s.deny}</Button>
      </div>
    </Card>
  );
}
