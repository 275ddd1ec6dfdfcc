import * as Radix from "@radix-ui/react-dialog";
import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { common } from "../i18n/common";
import { createStore, useStore } from "../lib/store";
import { IconButton } from "./Button";
import { Boundary } from "./States";
import "./overlays.css";

const overlay = createStore<ReactNode>(null);

/** Shows a dialog or a popover. There is one at a time. */
export function showOverlay(content: ReactNode): void {
  overlay.set(content);
}

export function closeOverlay(): void {
  overlay.set(null);
}

export function Overlay(): ReactNode {
  const content = useStore(overlay);
  return (
    content && (
      <div className="overlay">
        <Boundary>{content}</Boundary>
      </div>
    )
  );
}

/**
 * For `onCloseAutoFocus`: gives focus back to where it was, or to the screen's title if that is
 * gone, unless something else has taken it.
 */
export function useReturnFocus(): (event: Event) => void {
  const [opener] = useState(document.activeElement);
  return (event) => {
    event.preventDefault();
    if (document.activeElement !== document.body) return;
    const there = opener instanceof HTMLElement && opener.isConnected;
    (there ? opener : document.querySelector<HTMLElement>("main h1"))?.focus();
  };
}

interface Props {
  title: string;
  /** A bare dialog draws no title and no padding. */
  shape?: "narrow" | "medium" | "wide" | "bare";
  /** While it holds unsaved work, only its buttons close it. */
  unsaved?: boolean;
  children: ReactNode;
}

export function Dialog({ title, shape = "narrow", unsaved, children }: Props): ReactNode {
  const returnFocus = useReturnFocus();
  return (
    <Radix.Root open onOpenChange={() => unsaved || closeOverlay()}>
      <Radix.Overlay className="scrim" />
      <Radix.Content
        className={`dialog ${shape}`}
        aria-describedby={undefined}
        onCloseAutoFocus={returnFocus}
      >
        <Radix.Title hidden={shape === "bare"}>{title}</Radix.Title>
        {children}
        {shape !== "bare" && (
          <IconButton
            className="dialog-close"
            icon={X}
            label={common.close}
            onClick={closeOverlay}
          />
        )}
      </Radix.Content>
    </Radix.Root>
  );
}
