import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { capsOf } from "../lib/keys";

interface ButtonProps extends ComponentProps<"button"> {
  look?: "primary" | "quiet";
  icon?: LucideIcon;
  busy?: boolean;
}

export function Button({
  look,
  icon: Icon,
  busy,
  onClick,
  children,
  ...rest
}: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={`button ${look ?? ""}`}
      // Disabling it would take focus away from whoever has just pressed it.
      aria-disabled={busy}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      {busy ? <LoaderCircle className="spin" /> : Icon && <Icon />}
      {children}
    </button>
  );
}

interface IconButtonProps extends ComponentProps<"button"> {
  icon: LucideIcon;
  label: string;
  chord?: string;
}

export function IconButton({
  icon: Icon,
  label,
  chord,
  className = "",
  ...rest
}: IconButtonProps): ReactNode {
  const title = chord ? `${label} (${capsOf(chord).join("+")})` : label;
  return (
    <button
      type="button"
      className={`icon-button ${className}`}
      aria-label={label}
      title={title}
      {...rest}
    >
      <Icon />
    </button>
  );
}

/** Key caps. Beside a control they are only a hint, and stay out of its name unless `spoken`. */
export function Keys({ chord, spoken }: { chord: string; spoken?: boolean }): ReactNode {
  return (
    <span className="keys" aria-hidden={!spoken}>
      {capsOf(chord).map((cap) => (
        <kbd key={cap}>{cap}</kbd>
      ))}
    </span>
  );
}
