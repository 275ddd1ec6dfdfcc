import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button, IconButton } from "../../components/Button";
import { Select } from "../../components/Fields";
import { timeOf } from "../../i18n/dates";
import { today } from "../../i18n/environment";
import type { Hours } from "../../ipc/bindings";
import { choicesFor, withAnotherSpan } from "./hours";
import { s } from "./strings";
import "./day.css";

interface Props {
  spans: Hours[];
  onChange: (change: (spans: Hours[]) => Hours[]) => unknown;
}

export function WorkingHours({ spans, onChange }: Props): ReactNode {
  const edge = (span: Hours, index: number, end: keyof Hours): ReactNode => (
    <Select
      label={s[end](index + 1)}
      value={span[end]}
      options={choicesFor(spans, index, end).map((time) => [time, timeOf(`${today()}T${time}`)])}
      onChange={(time) =>
        onChange((stored) =>
          stored.map((it, place) => (place === index ? { ...it, [end]: time } : it)),
        )
      }
    />
  );
  return (
    <section className="setting working-hours" aria-label={s.hours} data-setting={s.hours}>
      <div className="grow">
        <h3>{s.hours}</h3>
        <p className="muted small">{s.hoursHint}</p>
      </div>
      <div className="working-spans">
        {spans.map((span, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a key made of the times would lose the focus as they change
          <div key={index} className="inline">
            {edge(span, index, "from")}
            <span className="muted">{s.to}</span>
            {edge(span, index, "until")}
            {spans.length > 1 && (
              <IconButton
                icon={X}
                label={s.removeSpan(index + 1)}
                onClick={() =>
                  onChange((stored) => stored.filter((other) => other.until !== span.until))
                }
              />
            )}
          </div>
        ))}
        {withAnotherSpan(spans) && (
          <Button
            icon={Plus}
            onClick={() => onChange((stored) => withAnotherSpan(stored) ?? stored)}
          >
            {s.addSpan}
          </Button>
        )}
      </div>
    </section>
  );
}
