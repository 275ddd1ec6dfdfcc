import type { LucideIcon } from "lucide-react";
import { type ComponentProps, type ReactNode, type Ref, useId } from "react";
import { number } from "../i18n/strings";

interface Props extends Omit<ComponentProps<"button">, "ref"> {
  /** Of the whole row. */
  ref?: Ref<HTMLDivElement>;
  icon: LucideIcon;
  label: string;
  current?: boolean;
  count?: number;
  /** Whether to draw the label's first letter in the folded sidebar, where icons would be alike. */
  lettered?: boolean;
}

export function SidebarLink({
  icon: Icon,
  label,
  current,
  count,
  lettered,
  children,
  ref,
  ...rest
}: Props): ReactNode {
  const aside = useId();
  return (
    <div ref={ref} className="sidebar-link" data-current={current}>
      <button
        type="button"
        aria-label={label}
        aria-describedby={aside}
        title={label}
        aria-current={current ? "page" : undefined}
        {...rest}
      >
        <Icon />
        {lettered && <span className="sidebar-letter" data-letter={[...label][0]} />}
        <span className="sidebar-words grow clip">{label}</span>
      </button>
      <span id={aside} className="sidebar-words sidebar-count">
        {children}
        {count ? <span>{number(count)}</span> : null}
      </span>
    </div>
  );
}
