import * as Radix from "@radix-ui/react-popover";
import { type ReactNode, useState } from "react";
import { closeOverlay, useReturnFocus } from "./Dialog";

interface Props {
  label: string;
  /** Where on the screen it points. */
  anchor: DOMRect;
  side?: "bottom" | "right";
  align?: "start" | "end";
  /** The height of content that should be seen whole, even if that means covering the anchor. */
  room?: number;
  children: ReactNode;
}

const GAP = 4;
const MARGIN = 8;

/** The anchor, or a place higher up if neither of its sides has the room. */
function withRoom(anchor: DOMRect, room: number): DOMRect {
  const needed = room + GAP + MARGIN;
  if (Math.max(anchor.top, innerHeight - anchor.bottom) >= needed) return anchor;
  return new DOMRect(anchor.x, Math.max(innerHeight - needed, 0), anchor.width, 0);
}

export function Popover(props: Props): ReactNode {
  const { label, anchor, side, align = "start", room = 0, children } = props;
  const [virtual] = useState({ current: { getBoundingClientRect: () => withRoom(anchor, room) } });
  const returnFocus = useReturnFocus();
  return (
    <Radix.Root open onOpenChange={closeOverlay}>
      <Radix.Anchor virtualRef={virtual} />
      <Radix.Content
        className="popover picker"
        aria-label={label}
        side={side}
        align={align}
        sideOffset={GAP}
        collisionPadding={MARGIN}
        onFocusOutside={(event) => event.preventDefault()}
        onCloseAutoFocus={returnFocus}
      >
        {children}
      </Radix.Content>
    </Radix.Root>
  );
}
