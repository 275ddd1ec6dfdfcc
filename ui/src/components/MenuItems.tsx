/** The inside of a menu, whether a button or a right-click opens it. */

import * as Radix from "@radix-ui/react-dropdown-menu";
import { Check, ChevronRight, type LucideIcon } from "lucide-react";
import { type KeyboardEvent, type PointerEvent, type ReactNode, useRef } from "react";
import { Keys } from "./Button";
import "./overlays.css";

interface Labelled {
  label: string;
  icon?: LucideIcon;
  /** Drawn in place of an icon, such as a project's colour. */
  mark?: ReactNode;
}

export interface MenuItem extends Labelled {
  checked?: boolean;
  /** The first is the one shown. */
  chords?: string[];
  disabled?: boolean;
  run: () => void;
}

export interface Submenu extends Labelled {
  items: MenuEntry[];
}

/** A line between two groups of items. */
export const SEPARATOR = Symbol("separator");

/** A string is a heading. */
export type MenuEntry = MenuItem | Submenu | string | typeof SEPARATOR;

/** An item runs once the menu has given focus back, so that what it opens can keep focus. */
export function useChosenItem(): { choose: (item: MenuItem) => void; runChosen: () => void } {
  const chosen = useRef<MenuItem>(null);
  return {
    choose(item: MenuItem): void {
      chosen.current = item;
    },
    runChosen(): void {
      if (chosen.current) queueMicrotask(chosen.current.run);
      chosen.current = null;
    },
  };
}

function Label({ label, icon: Icon, mark }: Labelled): ReactNode {
  return (
    <>
      {mark ?? (Icon && <Icon />)}
      <span className="grow clip">{label}</span>
    </>
  );
}

/** A menu can open under the right button while it is still down. Letting go chooses nothing. */
function ignoreRightButton(release: PointerEvent): void {
  if (release.button !== 0) release.preventDefault();
}

interface Props {
  items: MenuEntry[];
  choose: (item: MenuItem) => void;
  /** Is given the keys pressed in a submenu, with that submenu's items. */
  onKey?: (event: KeyboardEvent, items: MenuEntry[]) => void;
}

function Entry({ item, choose, onKey }: { item: MenuEntry } & Omit<Props, "items">): ReactNode {
  if (item === SEPARATOR) return <Radix.Separator className="option-separator" />;
  if (typeof item === "string") return <Radix.Label className="option-heading">{item}</Radix.Label>;
  if ("items" in item)
    return (
      <Radix.Sub>
        <Radix.SubTrigger className="option">
          <Label {...item} />
          <ChevronRight />
        </Radix.SubTrigger>
        <Radix.Portal>
          <Radix.SubContent
            className="popover menu"
            sideOffset={4}
            alignOffset={-4}
            collisionPadding={8}
            onKeyDown={(event) => onKey?.(event, item.items)}
          >
            <MenuItems items={item.items} choose={choose} onKey={onKey} />
          </Radix.SubContent>
        </Radix.Portal>
      </Radix.Sub>
    );
  const chord = item.chords?.[0];
  return (
    <Radix.Item
      className="option"
      disabled={item.disabled}
      onPointerUp={ignoreRightButton}
      onSelect={() => choose(item)}
      {...(item.checked === undefined
        ? {}
        : { role: "menuitemradio", "aria-checked": item.checked })}
    >
      <Label {...item} />
      {item.checked && <Check />}
      {chord && <Keys chord={chord} />}
    </Radix.Item>
  );
}

export function MenuItems({ items, ...handlers }: Props): ReactNode {
  // biome-ignore lint/suspicious/noArrayIndexKey: separators have no name, and labels may repeat
  return items.map((item, index) => <Entry key={index} item={item} {...handlers} />);
}
