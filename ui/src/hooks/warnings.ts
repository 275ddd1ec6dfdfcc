import { s } from "../chat/strings";
import { toast } from "../components/toasts";
import { common } from "../i18n/common";
import { say } from "../i18n/strings";
import type { Event } from "../ipc/bindings";
import { showSettings } from "../settings/actions";

export function showWarning(event: Event): void {
  if (event.type !== "warning") return;
  toast({
    slot: `warning ${event.text.en}`,
    message: s.hookTrouble,
    detail: say(event.text),
    actions: [{ label: common.show, run: () => showSettings("hooks") }],
  });
}
