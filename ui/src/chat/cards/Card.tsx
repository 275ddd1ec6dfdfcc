import "./card.css";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import type { Answer, Question } from "../../ipc/bindings";

export interface CardProps<K extends Question["kind"]> {
  question: Extract<Question, { kind: K }>;
  answer: (answer: Answer) => void;
}

interface Props {
  label: string;
  icon: LucideIcon;
  title?: string;
  /** For what needs no answer. */
  quiet?: boolean;
  children: ReactNode;
}

/** Something in the chat that waits for the user. */
export function Card({ label, icon: Icon, title = label, quiet, children }: Props): ReactNode {
  return (
    <section className="question" aria-label={label} data-quiet={quiet}>
      <h3 className="inline">
        <Icon className="question-icon" />
        {title}
      </h3>
      {children}
    </section>
  );
}
