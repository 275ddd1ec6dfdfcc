import {
  EyeOff,
  FilePen,
  FilePlus,
  Globe,
  Repeat,
  ShieldQuestionMark,
  SquareTerminal,
} from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { Button } from "../../components/Button";
import { nameOf } from "../../files/paths";
import { actorName } from "../../i18n/actors";
import { common } from "../../i18n/common";
import { RoutinePreview } from "../../routines/RoutinePreview";
import { toolName } from "../../tools/names";
import { Facts } from "../Facts";
import { Card, type CardProps } from "./Card";
import { FilePreview, PagePreview, ShellPreview } from "./Previews";
import { s, sensitiveNames } from "./strings";

type Request = Pick<ComponentProps<typeof Card>, "icon" | "title" | "children">;

function requestOf(question: CardProps<"approval">["question"]): Request {
  const { asker, tool, source, arguments: given, preview } = question;
  const who = actorName(asker);
  switch (preview?.kind) {
    case "file":
      return {
        icon: preview.new ? FilePlus : FilePen,
        title: (preview.new ? s.wantsToCreate : s.wantsToChange)(who, nameOf(preview.path)),
        children: <FilePreview preview={preview} />,
      };
    case "shell":
      return {
        icon: SquareTerminal,
        title: s.wantsToRun(who),
        children: <ShellPreview preview={preview} />,
      };
    case "page":
      return {
        icon: Globe,
        title: s.wantsToRead(who),
        children: <PagePreview preview={preview} />,
      };
    case "routine":
      return {
        icon: Repeat,
        title: s.wantsToSchedule(who, preview.name),
        children: <RoutinePreview preview={preview} />,
      };
    default:
      return {
        icon: ShieldQuestionMark,
        title: s.wantsTo(who, source ? tool : toolName(tool)),
        children: (
          <div className="question-facts">
            <Facts value={given} foreign={source !== null} />
          </div>
        ),
      };
  }
}

export function Approval({ question, answer }: CardProps<"approval">): ReactNode {
  const { source, private: masked, preview, every_time } = question;
  const { icon, title, children } = requestOf(question);
  const risky = masked.length > 0 || (preview?.kind === "shell" && !preview.confined);
  return (
    <Card label={s.approval} icon={icon} title={title}>
      {source && <p className="muted small">{s.from(source)}</p>}
      {children}
      {masked.length > 0 && (
        <p className="notice failure small" role="note">
          <EyeOff />
          {s.revealed(common.list([...new Set(masked)].map((kind) => sensitiveNames[kind])))}
        </p>
      )}
      <div className="wrap">
        <Button look={risky ? undefined : "primary"} onClick={() => answer({ kind: "once" })}>
          {s.once}
        </Button>
        {masked.length === 0 && !every_time && (
          <Button onClick={() => answer({ kind: "always" })}>{s.always}</Button>
        )}
        <Button onClick={() => answer({ kind: "deny" })}>{s.deny}</Button>
      </div>
    </Card>
  );
}
