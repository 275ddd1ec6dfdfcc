import * as Radix from "@radix-ui/react-dropdown-menu";
import type { ReactNode } from "react";
import { type MenuEntry, MenuItems, useChosenItem } from "./MenuItems";

export { type MenuEntry, type MenuItem, SEPARATOR } from "./MenuItems";

interface Props {
  items: MenuEntry[];
  /** The button that opens the menu. */
  children: ReactNode;
}

export function Menu({ items, children }: Props): ReactNode {
  const { choose, runChosen } = useChosenItem();
  return (
    <Radix.Root modal={false}>
      <Radix.Trigger asChild>{children}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          className="popover menu"
          align="end"
          sideOffset={4}
          collisionPadding={8}
          onCloseAutoFocus={runChosen}
        >
          <MenuItems items={items} choose={choose} />
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
