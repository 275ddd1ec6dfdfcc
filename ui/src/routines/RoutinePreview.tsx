import { Repeat, ShieldCheck } from "lucide-react";
import type { ReactNode } from "react";
import { unhidden } from "../chat/cards/shown";
import { Verbatim } from "../components/Verbatim";
import type { Preview } from "../ipc/bindings";
import { s } from "./strings";
import { timingLabel } from "./wording";

interface Props {
  preview: Extract<Preview, { kind: "routine" }>;
}

export function RoutinePreview({ preview: { message, timing } }: Props): ReactNode {
  return (
    <>
      <Verbatim label={s.runs} text={unhidden(message)} />
      <ul className="reach small">
        <li>
          <Repeat />
          <strong className="reach-folder">{timingLabel(timing)}</strong>
        </li>
        <li>
          <ShieldCheck />
          {s.safeguards}
        </li>
      </ul>
    </>
  );
}
