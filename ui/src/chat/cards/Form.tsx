import { ClipboardPen } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { Button } from "../../components/Button";
import { Checkbox, Field, Select, TextField } from "../../components/Fields";
import { Form } from "../../components/Form";
import { withMembers } from "../../lib/store";
import { Card, type CardProps } from "./Card";
import { type Entered, type Input, initial, inputsOf, problemOf, valuesOf } from "./schema";
import { s } from "./strings";

interface Props {
  input: Input;
  entered: Entered;
  problem: string | null;
  onChange: (entered: Entered) => void;
}

function Control({ input, entered, problem, onChange }: Props): ReactNode {
  const { label, description, options, required } = input;
  if (typeof entered === "boolean")
    return <Checkbox label={label} hint={description} on={entered} onChange={onChange} />;
  if (Array.isArray(entered)) {
    return (
      <fieldset className="field" aria-label={label}>
        <strong>{label}</strong>
        {options.map(([value, name]) => (
          <Checkbox
            key={value}
            label={name}
            on={entered.includes(value)}
            onChange={(on) => onChange([...withMembers(new Set(entered), [value], on)])}
          />
        ))}
        <p
          className={problem ? "danger small" : "muted small"}
          role={problem ? "alert" : undefined}
        >
          {problem ?? description}
        </p>
      </fieldset>
    );
  }
  if (options.length > 0) {
    return (
      <Field label={label} hint={description} problem={problem}>
        {(id) => (
          <Select
            id={id}
            value={entered}
            options={[["", s.choose], ...options]}
            onChange={onChange}
          />
        )}
      </Field>
    );
  }
  return (
    <TextField
      label={label}
      hint={description}
      problem={problem}
      value={entered}
      placeholder={input.example ?? (required ? s.requiredMark : undefined)}
      aria-required={required}
      onChange={onChange}
    />
  );
}

export function FormCard({
  question: { source, message, schema },
  answer,
}: CardProps<"form">): ReactNode {
  const [filled, setFilled] = useState(() =>
    inputsOf(schema).map((input): [Input, Entered] => [input, initial(input)]),
  );
  const fields = useRef<HTMLDivElement>(null);
  const [tried, setTried] = useState(false);

  function submit(): void {
    setTried(true);
    const wrong = filled.findIndex(([input, entered]) => problemOf(input, entered));
    if (wrong < 0) answer({ kind: "submit", values: valuesOf(filled) });
    const field = fields.current?.children[wrong];
    field?.querySelector<HTMLElement>("input, select")?.focus();
    field?.scrollIntoView({ block: "nearest" });
  }

  return (
    <Card label={s.form} icon={ClipboardPen} title={s.asks(source)}>
      <p className="prose">{message}</p>
      <Form className="stack tight" onSubmit={submit}>
        <div ref={fields} className="stack question-fields">
          {filled.map(([input, entered]) => (
            <Control
              key={input.name}
              input={input}
              entered={entered}
              problem={tried ? problemOf(input, entered) : null}
              onChange={(next) =>
                setFilled(filled.map((pair) => (pair[0] === input ? [input, next] : pair)))
              }
            />
          ))}
        </div>
        <p className="muted small">{s.goesTo(source)}</p>
        <div className="wrap">
          <Button type="submit" look="primary">
            {s.submit}
          </Button>
          <Button onClick={() => answer({ kind: "deny" })}>{s.decline}</Button>
        </div>
      </Form>
    </Card>
  );
}
