/** Tells of the cleaning of backups that follows forgetting a memory or deleting a chat. */

import { dismiss, toast, toastFailure } from "../components/toasts";
import { say } from "../i18n/strings";
import type { Event } from "../ipc/bindings";
import { call } from "../ipc/call";
import { s } from "./cleaningStrings";

const SLOT = "cleaning";
/** A cleaning that ends sooner than this needs no word. */
const PAUSE_MS = 300;

let willLook = false;
let toldOfFailure = false;

export function cleanAgain(): void {
  call("finish_erasing", {}).catch(toastFailure);
}

async function look(): Promise<void> {
  willLook = false;
  const { cleaning, cleaning_failure: failure } = await call("backups", {});
  if (cleaning) {
    const detail = s.progress(cleaning.done, cleaning.total);
    toast({ slot: SLOT, message: s.cleaning, detail, sticky: true, busy: true });
  } else if (failure && !toldOfFailure) {
    const actions = [{ label: s.again, run: cleanAgain }];
    toast({ slot: SLOT, message: s.failed, detail: say(failure.message), failed: true, actions });
  } else {
    dismiss(SLOT);
  }
  toldOfFailure = !cleaning && failure !== null;
}

export function followCleaning(event: Event): void {
  if (event.type !== "changed" || event.topic !== "backups" || willLook) return;
  willLook = true;
  setTimeout(() => look().catch(toastFailure), PAUSE_MS);
}
