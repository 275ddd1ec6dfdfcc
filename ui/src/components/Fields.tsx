import { ChevronDown, Search } from "lucide-react";
import {
  type ComponentProps,
  type ReactNode,
  type RefObject,
  useId,
  useLayoutEffect,
  useRef,
} from "react";

interface FieldProps {
  label: string;
  hint?: ReactNode;
  /** Shown in place of the hint. */
  problem?: string | null;
  /** Draws the control, which must take this id. */
  children: (id: string) => ReactNode;
}

export function Field({ label, hint, problem, children }: FieldProps): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children(id)}
      {problem ? (
        <p className="danger small" role="alert">
          {problem}
        </p>
      ) : (
        hint && <p className="muted small">{hint}</p>
      )}
    </div>
  );
}

type TextProps = Omit<ComponentProps<"input">, "onChange"> & {
  label: string;
  onChange: (text: string) => void;
};

export function TextField({
  label,
  hint,
  problem,
  onChange,
  ...rest
}: TextProps & Omit<FieldProps, "children">): ReactNode {
  return (
    <Field label={label} hint={hint} problem={problem}>
      {(id) => (
        <input
          id={id}
          className="input"
          spellCheck={false}
          aria-invalid={Boolean(problem)}
          onChange={(event) => onChange(event.target.value)}
          {...rest}
        />
      )}
    </Field>
  );
}

type AreaProps = Omit<ComponentProps<"textarea">, "onChange"> & {
  label: string;
  hint?: ReactNode;
  onChange: (text: string) => void;
};

/** Several lines of code or settings, in a fixed-width font unless `className` says otherwise. */
export function AreaField({ label, hint, onChange, ...rest }: AreaProps): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(id) => (
        <textarea
          id={id}
          className="input mono"
          spellCheck={false}
          onChange={(event) => onChange(event.target.value)}
          {...rest}
        />
      )}
    </Field>
  );
}

/** A field that narrows a list. Esc empties it. */
export function SearchBox({ label, onChange, ...rest }: TextProps): ReactNode {
  return (
    <label className="input search-box">
      <Search className="muted" />
      <input
        className="grow"
        aria-label={label}
        placeholder={label}
        spellCheck={false}
        onChange={(event) => onChange(event.target.value)}
        onKeyDown={(event) => event.key === "Escape" && onChange("")}
        {...rest}
      />
    </label>
  );
}

interface ToggleProps {
  on: boolean;
  onChange: (on: boolean) => unknown;
}

export function Switch({
  id,
  label,
  on,
  onChange,
}: ToggleProps & { id?: string; label?: string }): ReactNode {
  return (
    <input
      id={id}
      type="checkbox"
      className="switch"
      aria-label={label}
      checked={on}
      onChange={(event) => onChange(event.target.checked)}
    />
  );
}

export function Checkbox({
  label,
  hint,
  on,
  onChange,
}: ToggleProps & { label: string; hint?: string }): ReactNode {
  const id = useId();
  return (
    <div className="check">
      <input
        id={id}
        type="checkbox"
        checked={on}
        onChange={(event) => onChange(event.target.checked)}
      />
      <div className="grow">
        <label htmlFor={id}>{label}</label>
        {hint && <p className="muted small">{hint}</p>}
      </div>
    </div>
  );
}

interface ChoiceProps<Value extends string> {
  value: Value | undefined;
  options: [value: Value, label: string][];
  onChange: (value: Value) => void;
}

export function Select<Value extends string>({
  id,
  label,
  value,
  options,
  onChange,
}: ChoiceProps<Value> & { id?: string; label?: string }): ReactNode {
  return (
    <span className="select">
      <select
        id={id}
        aria-label={label}
        className="input"
        value={value}
        onChange={(event) => onChange(event.target.value as Value)}
      >
        {options.map(([option, label]) => (
          <option key={option} value={option}>
            {label}
          </option>
        ))}
      </select>
      <ChevronDown />
    </span>
  );
}

export function Segments<Value extends string>({
  label,
  value,
  options,
  onChange,
}: ChoiceProps<Value> & { label: string }): ReactNode {
  return (
    <fieldset className="segments" aria-label={label}>
      {options.map(([option, name]) => (
        <button
          key={option}
          type="button"
          aria-pressed={option === value}
          onClick={() => onChange(option)}
        >
          {name}
        </button>
      ))}
    </fieldset>
  );
}

type GrowingProps = Omit<ComponentProps<"textarea">, "ref"> & {
  ref?: RefObject<HTMLTextAreaElement | null>;
};

/** A text area as tall as its text. */
export function GrowingText({ ref, ...rest }: GrowingProps): ReactNode {
  const own = useRef<HTMLTextAreaElement>(null);
  const area = ref ?? own;
  useLayoutEffect(() => {
    if (!area.current) return;
    area.current.style.height = "auto";
    const { scrollHeight, clientTop: border } = area.current;
    if (rest.value) area.current.style.height = `${scrollHeight + 2 * border}px`;
  }, [area, rest.value]);
  return <textarea ref={area} rows={1} {...rest} />;
}
