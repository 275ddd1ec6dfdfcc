import { CircleAlert, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { common } from "../i18n/common";
import { say } from "../i18n/strings";
import type { HookProblem } from "../ipc/bindings";

interface Props {
  problems: HookProblem[];
  onPick: (line: number) => void;
}

export function Problems({ problems, onPick }: Props): ReactNode {
  if (problems.length === 0) return null;
  return (
    <ul className="stack tight small hook-problems" aria-live="polite">
      {problems.map(({ line, message, fatal }) => (
        <li key={`${line} ${message.en}`}>
          {fatal ? <CircleAlert className="danger" /> : <TriangleAlert className="warning" />}
          <button type="button" className="link" onClick={() => onPick(line)}>
            {common.line(line)}
          </button>
          <span>{say(message)}</span>
        </li>
      ))}
    </ul>
  );
}
