import { type ComponentType, type ReactNode, useRef } from "react";
import { wantedFocus } from "../app/layout";
import { toastFailure } from "../components/toasts";
import type { Answer, Question } from "../ipc/bindings";
import { call } from "../ipc/call";
import { Confirm } from "../workflows/Confirm";
import { Approval } from "./cards/Approval";
import type { CardProps } from "./cards/Card";
import { Choice } from "./cards/Choice";
import { FormCard } from "./cards/Form";
import { Link } from "./cards/Link";
import { Spend } from "./cards/Spend";

type Kind = Question["kind"];

/** The card for each kind of question. */
const CARDS: { [K in Kind]: ComponentType<CardProps<K>> } = {
  approval: Approval,
  choice: Choice,
  confirm: Confirm,
  form: FormCard,
  link: Link,
  spend: Spend,
};

export function QuestionCard({ question }: { question: Question }): ReactNode {
  const Card = CARDS[question.kind] as ComponentType<CardProps<Kind>>;
  // The card stays for a moment after its answer, long enough for a second click.
  const answered = useRef(false);
  function answer(answer: Answer): void {
    if (answered.current) return;
    answered.current = true;
    wantedFocus.set("composer");
    call("answer", { question: question.id, answer }).catch((error) => {
      answered.current = false;
      toastFailure(error);
    });
  }
  return <Card question={question} answer={answer} />;
}
