import { showChat } from "../chat/actions";
import { dismiss, toast } from "../components/toasts";
import { common } from "../i18n/common";
import { say } from "../i18n/strings";
import type { Destination, Event } from "../ipc/bindings";
import { showReport } from "../reports/actions";

const SLOT = "routine";

function show({ kind, id }: Destination): void {
  dismiss(SLOT);
  if (kind === "report") showReport(id);
  else showChat(id);
}

export function onRoutineEvent(event: Event): void {
  if (event.type === "show") show(event.destination);
  if (event.type !== "routine") return;
  toast({
    slot: SLOT,
    message: event.name,
    detail: say(event.body),
    failed: event.failed,
    // It may be all that is said, on a desktop that shows no notifications.
    sticky: !document.hasFocus(),
    actions: [{ label: common.show, run: () => show(event.destination) }],
  });
}
