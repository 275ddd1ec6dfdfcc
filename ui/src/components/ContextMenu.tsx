import * as Radix from "@radix-ui/react-dropdown-menu";
import type { KeyboardEvent, MouseEvent, ReactNode } from "react";
import { chordOf } from "../lib/keys";
import { isTextField } from "../lib/textFields";
import { closeOverlay, showOverlay, useReturnFocus } from "./Dialog";
import { type MenuEntry, type MenuItem, MenuItems, useChosenItem } from "./MenuItems";

export const MENU_CHORDS = ["Shift+F10", "ContextMenu"];
/** While an item is highlighted these choose it, whatever else they are the shortcut of. */
const CHOOSING_CHORDS = ["Enter", "Space"];

interface Props {
  /** The menu's name for screen readers. */
  label: string;
  items: MenuEntry[];
  /** The pointer, or the row that the menu opens under. */
  at: DOMRect;
}

function itemFor(chord: string, entries: MenuEntry[]): MenuItem | undefined {
  for (const entry of entries) {
    if (typeof entry !== "object") continue;
    const item = "items" in entry ? itemFor(chord, entry.items) : entry;
    if (item?.chords?.includes(chord) && !item.disabled) return item;
  }
}

function ContextMenu({ label, items, at }: Props): ReactNode {
  const returnFocus = useReturnFocus();
  const { choose, runChosen } = useChosenItem();

  /** The shortcuts shown work while the menu is open. A submenu takes only its own. */
  function chooseByKey(event: KeyboardEvent, entries: MenuEntry[]): void {
    if (!event.currentTarget.contains(document.activeElement)) return;
    const chord = chordOf(event.nativeEvent);
    const isOnItem = event.target !== event.currentTarget;
    if (isOnItem && CHOOSING_CHORDS.includes(chord)) return;
    const item = itemFor(chord, entries);
    if (!item) return;
    event.preventDefault();
    choose(item);
    closeOverlay();
  }

  return (
    <Radix.Root open modal={false} onOpenChange={closeOverlay}>
      <Radix.Trigger asChild>
        <span aria-hidden style={{ position: "fixed", left: at.left, top: at.bottom }} />
      </Radix.Trigger>
      <Radix.Content
        className="popover menu"
        aria-label={label}
        aria-labelledby={undefined}
        // Beside its point, a tall menu slides up to fit. Below it, it would have to scroll.
        side="right"
        align="start"
        sideOffset={2}
        collisionPadding={8}
        loop
        onKeyDown={(event) => chooseByKey(event, items)}
        onCloseAutoFocus={(event) => {
          returnFocus(event);
          runChosen();
        }}
      >
        <MenuItems items={items} choose={choose} onKey={chooseByKey} />
      </Radix.Content>
    </Radix.Root>
  );
}

/** It is not loaded lazily: keys pressed meanwhile would act on what is behind it. */
export function showContextMenu(props: Props): void {
  showOverlay(<ContextMenu key={`${props.at.left} ${props.at.bottom}`} {...props} />);
}

export interface MenuHandlers {
  onContextMenu: (event: MouseEvent) => void;
  onKeyDown: (event: KeyboardEvent) => void;
}

/** Props that open a menu on a right-click, the Menu key or Shift+F10. `items` is called then. */
export function contextMenu(label: string, items: () => MenuEntry[]): MenuHandlers {
  function open(event: MouseEvent | KeyboardEvent, at: DOMRect): void {
    if (event.defaultPrevented || isTextField(event.target)) return;
    event.preventDefault();
    showContextMenu({ label, items: items(), at });
  }
  return {
    onContextMenu: (event) => open(event, new DOMRect(event.clientX, event.clientY)),
    onKeyDown(event: KeyboardEvent): void {
      if (!MENU_CHORDS.includes(chordOf(event.nativeEvent))) return;
      open(event, (document.activeElement ?? event.currentTarget).getBoundingClientRect());
    },
  };
}
