import { ThumbsDown } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../components/Button";
import { toast, toastFailure } from "../components/toasts";
import type { Turn } from "../ipc/bindings";
import { call } from "../ipc/call";
import { useCall } from "../ipc/queries";
import { s } from "./strings";

export function MarkBad({ turn: { id, chat } }: { turn: Turn }): ReactNode {
  const marked = useCall("bad_turns", { chat }).data?.includes(id) ?? false;
  function toggle(): void {
    call("mark_bad", { turn: id, bad: !marked }).then(
      () => marked || toast({ slot: "marked", message: s.markedBad }),
      toastFailure,
    );
  }
  return <IconButton icon={ThumbsDown} label={s.markBad} aria-pressed={marked} onClick={toggle} />;
}
