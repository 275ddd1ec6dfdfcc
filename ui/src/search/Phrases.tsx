import { useMutation } from "@tanstack/react-query";
import { PenLine, Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "../components/Button";
import { Form } from "../components/Form";
import { FailureNotice } from "../components/States";
import { call } from "../ipc/call";
import { useHasModel } from "../models/useHasModel";
import { s } from "./strings";

interface Props {
  name: string;
  description: string;
  phrases: string[];
  /** Phrases that cannot be changed here. */
  fixed?: string[];
  save: (phrases: string[]) => Promise<unknown>;
}

/** The user's own words for a skill or a tool. Drafted ones count only once they are chosen. */
export function Phrases({
  name,
  description,
  phrases: stored,
  fixed = [],
  save,
}: Props): ReactNode {
  const [text, setText] = useState("");
  const hasModel = useHasModel();
  const saving = useMutation({ mutationFn: save });
  const drafting = useMutation({ mutationFn: () => call("draft_phrases", { name, description }) });
  const phrases = saving.isPending ? saving.variables : stored;
  const drafted = [...new Set(drafting.data)].filter((phrase) => !phrases.includes(phrase));
  const failure = saving.error ?? drafting.error;
  const add = (more: string[], onSuccess?: () => void): void =>
    saving.mutate([...new Set([...phrases, ...more])], { onSuccess });

  return (
    <fieldset className="stack tight" aria-label={s.phrases}>
      <div className="wrap">
        <span className="muted small">{s.phrases}</span>
        {[...new Set(fixed)].map((phrase) => (
          <span key={phrase} className="chip" title={s.inFile}>
            <span className="clip">{phrase}</span>
          </span>
        ))}
        {phrases.map((phrase) => (
          <button
            key={phrase}
            type="button"
            className="chip set"
            title={phrase}
            aria-label={s.removePhrase(phrase)}
            onClick={() => saving.mutate(phrases.filter((other) => other !== phrase))}
          >
            <span className="clip">{phrase}</span>
            <X />
          </button>
        ))}
      </div>
      <Form
        className="inline"
        onSubmit={() => {
          if (text.trim()) add([text.trim()], () => setText((now) => (now === text ? "" : now)));
        }}
      >
        <input
          className="input"
          aria-label={s.addPhrase}
          placeholder={s.phrasePlaceholder}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        {hasModel && (
          <Button
            icon={PenLine}
            title={s.draftHint}
            busy={drafting.isPending}
            onClick={() => drafting.mutate()}
          >
            {s.draft}
          </Button>
        )}
      </Form>
      {drafted.length > 0 && (
        <div className="wrap">
          {drafted.map((phrase) => (
            <button
              key={phrase}
              type="button"
              className="chip"
              title={phrase}
              aria-label={s.keepPhrase(phrase)}
              onClick={() => add([phrase])}
            >
              <Plus />
              <span className="clip">{phrase}</span>
            </button>
          ))}
          <button type="button" className="link small" onClick={() => add(drafted)}>
            {s.keepAll}
          </button>
        </div>
      )}
      {failure && <FailureNotice failure={failure} />}
    </fieldset>
  );
}
