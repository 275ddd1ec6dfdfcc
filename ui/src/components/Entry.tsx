import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import "./entries.css";

interface Props {
  name: string;
  /** Drawn in place of the name. */
  title?: ReactNode;
  detail?: ReactNode;
  controls?: ReactNode;
  /** Shown under the row even while it is closed. */
  notice?: ReactNode;
  dimmed?: boolean;
  startsOpen?: boolean;
  children: ReactNode;
}

/** A row of a list that opens in place. */
export function Entry({
  name,
  title,
  detail,
  controls,
  notice,
  dimmed,
  startsOpen = false,
  children,
}: Props): ReactNode {
  const [open, setOpen] = useState(startsOpen);
  return (
    <li className="entry" aria-label={name} data-dimmed={dimmed}>
      <div className="inline entry-head">
        <button
          type="button"
          className="grow entry-opener"
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        >
          <ChevronRight />
          <span className="grow">
            <span className="entry-title">{title ?? <span className="clip">{name}</span>}</span>
            {detail && <span className="muted small entry-detail">{detail}</span>}
          </span>
        </button>
        {controls}
      </div>
      {(notice || open) && (
        <div className="stack tight entry-body">
          {notice}
          {open && children}
        </div>
      )}
    </li>
  );
}
