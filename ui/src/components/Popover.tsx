import * as Radix from "@radix-ui/react-popover";
import { type ReactNode, useState } from "react";
import { closeOverlay, useReturnFocus } from "./Dialog";

interface Props {
  label: string;
  /** Where on the screen it points. */
  anchor: DOMRect;
  side?: "bottom" | "right";
  children: ReactNode;
}

export function Popover({ label, anchor, side, children }: Props): ReactNode {
  const [virtual] = useState({ current: { getBoundingClientRect: () => anchor } });
  const returnFocus = useReturnFocus();
  return (
    <Radix.Root open onOpenChange={closeOverlay}>
      <Radix.Anchor virtualRef={virtual} />
      <Radix.Content
        className="popover picker"
        aria-label={label}
        side={side}
        align="start"
        sideOffset={4}
        collisionPadding={8}
        onFocusOutside={(event) => event.preventDefault()}
        onCloseAutoFocus={returnFocus}
      >
        {children}
      </Radix.Content>
    </Radix.Root>
  );
}
