import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ComponentProps, MouseEventHandler, ReactNode } from "react";
import { capsOf } from "../lib/keys";
import { useOneAtATime } from "./useOneAtATime";

type OnClick = MouseEventHandler<HTMLButtonElement>;

/** Ignores a press while what the last one began is under way. */
function usePress(onClick: OnClick | undefined): OnClick {
  const once = useOneAtATime();
  return (event) => {
    const { ariaLabel, textContent } = event.currentTarget;
    once(() => onClick?.(event), ariaLabel ?? textContent);
  };
}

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
  const press = usePress(onClick);
  return (
    <button
      type="button"
      className={`button ${look ?? ""}`}
      // Disabling it would take focus away from whoever has just pressed it.
      aria-disabled={busy}
      onClick={busy ? (event) => event.preventDefault() : press}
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
  onClick,
  ...rest
}: IconButtonProps): ReactNode {
  const press = usePress(onClick);
  const title = chord ? `${label} (${capsOf(chord).join("+")})` : label;
  return (
    <button
      type="button"
      className={`icon-button ${className}`}
      aria-label={label}
      title={title}
      onClick={press}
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
