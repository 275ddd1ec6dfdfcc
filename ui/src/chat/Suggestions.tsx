import type { ReactNode } from "react";
import { keepInView } from "../lib/keepInView";
import type { Completion } from "./completions";
import { s } from "./strings";

interface Props {
  /** Each option's id is this, a hyphen and its place. */
  id: string;
  completions: Completion[];
  offered: Completion;
  onChoose: (completion: Completion) => void;
}

/** A title that only repeats its command, as Chinese ones do, is left out. */
function titleOf({ title, text }: Completion): string | undefined {
  return title && text !== `/${title}` ? title : undefined;
}

/** Ways to finish the word being typed. Focus stays in the field. */
export function Suggestions({ id, completions, offered, onChoose }: Props): ReactNode {
  return (
    <div id={id} className="completions popover menu" role="listbox" aria-label={s.suggestions}>
      {completions.map((completion, index) => (
        <button
          key={completion.text}
          id={`${id}-${index}`}
          ref={completion === offered ? keepInView : undefined}
          type="button"
          role="option"
          className="option"
          tabIndex={-1}
          aria-selected={completion === offered}
          onClick={() => onChoose(completion)}
        >
          <span className="clip">
            {titleOf(completion) ?? completion.text}{" "}
            <span className="muted small">
              {titleOf(completion) && completion.text} {completion.hint}
            </span>
          </span>
          {completion.detail && <span className="muted small clip">{completion.detail}</span>}
        </button>
      ))}
    </div>
  );
}
