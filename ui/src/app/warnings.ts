import { toast } from "../components/toasts";
import { common } from "../i18n/common";
import { say } from "../i18n/strings";
import type { Event } from "../ipc/bindings";
import { showSettings } from "../settings/actions";
import { s } from "./strings";

export function showWarning(event: Event): void {
  if (event.type !== "warning") return;
  const isBackup = event.topic === "backups";
  toast({
    slot: `warning ${event.text.en}`,
    message: isBackup ? s.backupTrouble : s.hookTrouble,
    detail: say(event.text),
    actions: [{ label: common.show, run: () => showSettings(isBackup ? "data" : "hooks") }],
  });
}
