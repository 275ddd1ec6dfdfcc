import { type ReactNode, useId } from "react";
import { Select, Switch } from "../components/Fields";
import { s } from "./strings";
import "./settings.css";

interface Props {
  label: string;
  hint?: string;
  /** For a row that is labelled with a state or a name, which Ctrl+K need not find. */
  unlisted?: boolean;
  /** Draws the control. One that the label should name takes this id. */
  children: (id: string) => ReactNode;
}

/** One row of a settings card. List its label in `search/catalogue.ts`, so that Ctrl+K finds it. */
export function Setting({ label, hint, unlisted, children }: Props): ReactNode {
  const id = useId();
  return (
    <div className="setting" data-setting={unlisted ? undefined : label}>
      <div className="grow">
        <label htmlFor={id}>{label}</label>
        {hint && <p className="muted small">{hint}</p>}
      </div>
      {children(id)}
    </div>
  );
}

export function SwitchSetting({
  label,
  hint,
  ...state
}: Omit<Props, "children"> & { on: boolean; onChange: (on: boolean) => unknown }): ReactNode {
  return (
    <Setting label={label} hint={hint}>
      {(id) => <Switch id={id} {...state} />}
    </Setting>
  );
}

interface ChoiceProps<Value extends string> {
  label: string;
  hint?: string;
  value: Value | null;
  options: [Value, string][];
  onChange: (value: Value | null) => void;
}

/** A choice that follows the system until it is made. */
export function Override<Value extends string>({
  label,
  hint,
  value,
  options,
  onChange,
}: ChoiceProps<Value>): ReactNode {
  return (
    <Setting label={label} hint={hint}>
      {(id) => (
        <Select<Value | "">
          id={id}
          value={value ?? ""}
          options={[["", s.system], ...options]}
          onChange={(chosen) => onChange(chosen || null)}
        />
      )}
    </Setting>
  );
}

interface GroupProps {
  title: string;
  hint?: string;
  /** Buttons beside the title. */
  actions?: ReactNode;
  children: ReactNode;
}

export function Group({ title, hint, actions, children }: GroupProps): ReactNode {
  return (
    <section className="settings-group" aria-label={title} data-setting={title}>
      <header className="wrap">
        <div className="grow">
          <h3>{title}</h3>
          {hint && <p className="muted small">{hint}</p>}
        </div>
        {actions && <div className="wrap">{actions}</div>}
      </header>
      {children}
    </section>
  );
}
