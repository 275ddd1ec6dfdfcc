import { keepPreviousData, useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { closeOverlay } from "../components/Dialog";
import { TextField } from "../components/Fields";
import { FormDialog, SaveButtons } from "../components/FormDialog";
import { FailureNotice } from "../components/States";
import { common } from "../i18n/common";
import { number, say } from "../i18n/strings";
import type { Routine, RoutineDraft } from "../ipc/bindings";
import { call } from "../ipc/call";
import { useCall } from "../ipc/queries";
import { type Bounds, numberProblem, readNumber } from "../lib/numbers";
import { useSettled } from "../lib/useSettled";
import { s } from "./strings";
import { WorkFields } from "./WorkFields";
import { timingLabel } from "./wording";

const USUAL_TOKENS = 100_000;
const TOKENS: Bounds = { min: 1000, max: 1e9, whole: true };
const COST: Bounds = { min: 0.001 };

interface ScheduleProps {
  words: string;
  saved?: Routine;
  onChange: (words: string) => void;
}

function ScheduleField({ words, saved, onChange }: ScheduleProps): ReactNode {
  const settled = useSettled(words.trim());
  // The same words keep their series, which reading them again would begin afresh.
  const kept = settled === saved?.schedule ? saved.timing : undefined;
  const enabled = Boolean(settled) && !kept;
  const reading = useCall(
    "read_schedule",
    { words: settled },
    { enabled, gcTime: 0, placeholderData: keepPreviousData },
  );
  const timing = enabled ? reading.data : kept;
  const { error } = reading;
  // Half-typed words are not yet a mistake, so why they will not do is only a hint.
  const hint = error ? (
    `${say(error.message)} ${say(error.suggestion)}`
  ) : timing ? (
    <span className="routine-timing">{timingLabel(timing)}</span>
  ) : (
    s.whenHint
  );
  return (
    <TextField
      label={s.when}
      placeholder={s.whenPlaceholder}
      value={words}
      onChange={onChange}
      hint={
        <span className="routine-reading" role="status">
          {hint}
        </span>
      }
    />
  );
}

/** Edits `saved`, or makes a routine that starts as `draft`. */
export function RoutineDialog(props: { draft?: RoutineDraft; saved?: Routine }): ReactNode {
  const { draft, saved } = props;
  const [initial] = useState({
    name: draft?.name ?? "",
    message: draft?.message ?? "",
    schedule: draft?.schedule ?? "",
    tokens: draft?.max_tokens?.toString() ?? "",
    cost: draft?.max_cost?.toString() ?? "",
  });
  const [form, setForm] = useState(initial);
  const { tokens, cost, ...words } = form;
  const currency = useCall("spending", {}).data?.currency ?? "";
  const saving = useMutation({
    mutationFn: () => {
      const max_tokens = tokens.trim() ? readNumber(tokens) : null;
      const max_cost = cost.trim() ? readNumber(cost) : null;
      const draft = { ...words, max_tokens, max_cost };
      return call("save_routine", { id: saved?.id ?? null, draft });
    },
    onSuccess: closeOverlay,
  });
  const set = (field: keyof typeof form) => (value: string) => {
    saving.reset();
    setForm({ ...form, [field]: value });
  };
  const tokensProblem = tokens.trim() && numberProblem(tokens, TOKENS);
  const costProblem = cost.trim() && numberProblem(cost, COST);
  const ready = Object.values(words).every((text) => text.trim()) && !tokensProblem && !costProblem;
  return (
    <FormDialog
      title={saved ? s.edit : s.create}
      shape="medium"
      unsaved={form !== initial}
      outcome={saving.error && <FailureNotice failure={saving.error} />}
      footer={
        <SaveButtons
          label={saved ? common.save : common.create}
          disabled={!ready}
          busy={saving.isPending}
        />
      }
      onSubmit={saving.mutate}
    >
      <TextField
        label={s.name}
        placeholder={s.namePlaceholder}
        value={form.name}
        onChange={set("name")}
      />
      <ScheduleField words={form.schedule} saved={saved} onChange={set("schedule")} />
      <WorkFields message={form.message} onChange={set("message")} />
      <details className="more-options" open={Boolean(initial.tokens || initial.cost)}>
        <summary>{s.limit}</summary>
        <div className="stack tight">
          <div className="field-pair">
            <TextField
              label={s.maxCost(currency)}
              placeholder={s.noLimit}
              inputMode="decimal"
              problem={costProblem}
              value={cost}
              onChange={set("cost")}
            />
            <TextField
              label={s.maxTokens}
              placeholder={number(USUAL_TOKENS)}
              inputMode="numeric"
              problem={tokensProblem}
              value={tokens}
              onChange={set("tokens")}
            />
          </div>
          <p className="muted small">{s.limitHint}</p>
        </div>
      </details>
    </FormDialog>
  );
}
