import { CircleHelp } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../../components/Button";
import { common } from "../../i18n/common";
import { say } from "../../i18n/strings";
import { Card, type CardProps } from "./Card";
import { s } from "./strings";

export function Choice({
  question: { question, choices, is_approval },
  answer,
}: CardProps<"choice">): ReactNode {
  return (
    <Card label={say(question)} icon={CircleHelp}>
      <div className="stack tight question-choices">
        {choices.map((label, choice) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a choice is its place, and labels may repeat.
          <Button key={choice} onClick={() => answer({ kind: "pick", choice })}>
            {say(label)}
          </Button>
        ))}
      </div>
      <div className="wrap">
        <Button look="quiet" onClick={() => answer({ kind: "deny" })}>
          {is_approval ? common.cancel : s.noneOfThese}
        </Button>
      </div>
    </Card>
  );
}
