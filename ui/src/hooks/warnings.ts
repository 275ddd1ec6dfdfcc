import { toast } from "../components/toasts";
import { say } from "../i18n/strings";
import type { Event } from "../ipc/bindings";

export function showWarning(event: Event): void {
  if (event.type === "warning") toast({ slot: "warning", message: say(event.text) });
}
