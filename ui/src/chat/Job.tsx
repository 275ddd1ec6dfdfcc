import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import "./job.css";

interface Props {
  label: string;
  icon: ReactNode;
  name: string;
  /** Follows the name while the row is closed. */
  about?: string;
  status: string;
  open: boolean;
  onToggle: (open: boolean) => void;
  children: ReactNode;
}

/** A sub-agent or a workflow at work: one row, which opens to its steps. */
export function Job(props: Props): ReactNode {
  const { label, icon, name, about, status, open, onToggle, children } = props;
  return (
    <section className="job" aria-label={label}>
      <button
        type="button"
        className="job-head"
        aria-expanded={open}
        onClick={() => onToggle(!open)}
      >
        {icon}
        <span className="grow">
          <span className="job-line clip">
            <strong>{name}</strong> {!open && about}
          </span>
          <span className="job-line clip muted">{status}</span>
        </span>
        <ChevronRight />
      </button>
      {open && children && <div className="job-body stack tight">{children}</div>}
    </section>
  );
}
