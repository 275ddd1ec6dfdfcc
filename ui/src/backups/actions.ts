import { currentChat } from "../chat/state";
import { toast, toastFailure, whileWaiting } from "../components/toasts";
import { common } from "../i18n/common";
import { dayLabel, localWhen } from "../i18n/dates";
import { locale, today } from "../i18n/environment";
import type { Backup } from "../ipc/bindings";
import { call, shell } from "../ipc/call";
import { s } from "./strings";

const SKIPPED_SHOWN = 5;

/** To the second, since a restore makes several backups in one minute. */
export function timeOf({ made }: Backup): string {
  const time = new Date(made).toLocaleTimeString(locale.get());
  return `${dayLabel(localWhen(made))} ${time}`;
}

/** Says that the data was replaced, with the way back to what was `kept`. */
export function tellReplaced(message: string, kept: Backup | null): void {
  // The chat that was open may not be in it.
  currentChat.set("latest");
  const actions = kept?.restorable ? [{ label: common.undo, run: () => restore(kept) }] : [];
  toast({ slot: "backups", message, actions });
}

export function restore(backup: Backup): void {
  whileWaiting(s.restoring, call("restore_backup", { name: backup.name })).then(
    ({ kept }) => tellReplaced(s.restored(timeOf(backup)), kept),
    toastFailure,
  );
}

export async function exportEverything(): Promise<void> {
  const path = await shell.chooseSavePath(`factotum-${today()}.zip`);
  if (!path) return;
  const { skipped } = await whileWaiting(s.exporting, call("export_everything", { path }));
  const names = skipped.slice(0, SKIPPED_SHOWN);
  if (skipped.length > SKIPPED_SHOWN) names.push(common.more(skipped.length - SKIPPED_SHOWN));
  const sticky = names.length > 0;
  const detail = sticky ? s.leftOut(names.join(", ")) : path;
  toast({ slot: "backups", message: s.exported, detail, sticky });
}
