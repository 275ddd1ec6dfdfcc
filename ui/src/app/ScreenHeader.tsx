import { MessageSquare } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { focusAssistant } from "../chat/actions";
import { IconButton } from "../components/Button";
import { useStore } from "../lib/store";
import { assistantPane } from "./layout";
import { s } from "./strings";
import { useWantedFocus } from "./useWantedFocus";

interface Props {
  title: string;
  detail?: string;
  /** Goes before the title. */
  lead?: ReactNode;
  children?: ReactNode;
}

export function ScreenHeader({ title, detail, lead, children }: Props): ReactNode {
  const hidden = useStore(assistantPane) === "hidden";
  const heading = useRef<HTMLHeadingElement>(null);
  useWantedFocus("title", heading);
  return (
    <header className="screen-header column">
      {lead}
      <div className="screen-title grow">
        <h1 ref={heading} className="clip" tabIndex={-1}>
          {title}
        </h1>
        {detail && <span className="muted clip">{detail}</span>}
      </div>
      {children}
      {hidden && (
        <IconButton
          icon={MessageSquare}
          label={s.showAssistant}
          chord="Mod+J"
          onClick={focusAssistant}
        />
      )}
    </header>
  );
}
