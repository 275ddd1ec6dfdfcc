import { useEffect, useSyncExternalStore } from "react";
import { launched } from "../app/launch";
import { dismiss, toast } from "../components/toasts";
import type { Preferences } from "../ipc/bindings";
import { useCall } from "../ipc/queries";
import { useStore } from "../lib/store";
import { setPreferences } from "./preferences";
import { s } from "./strings";

const SLOT = "start-at-login";

function onVisibilityChange(listener: () => void): () => void {
  document.addEventListener("visibilitychange", listener);
  return () => document.removeEventListener("visibilitychange", listener);
}

function offer(): void {
  void setPreferences({ start_at_login_offered: true });
  toast({
    slot: SLOT,
    message: s.offerLogin,
    detail: s.startAtLoginHint,
    sticky: true,
    actions: [
      { label: s.startAtLogin, run: () => setPreferences({ start_at_login: true }) },
      { label: s.notNow, run: () => {} },
    ],
  });
}

/** Offers Start at login once, when there first is a reminder to ring, however it was set. */
export function useLoginOffer(preferences: Preferences | undefined): void {
  // Quick add has its own window, and an offer made while this one is hidden would be missed.
  const isVisible = useSyncExternalStore(onVisibilityChange, () => !document.hidden);
  const isDrawn = useStore(launched);
  const isUndecided = preferences?.start_at_login_offered === false && !preferences.start_at_login;
  const mayOffer = isUndecided && isVisible && isDrawn;
  const hasReminders = useCall("has_reminders", {}, { enabled: mayOffer }).data;
  useEffect(() => {
    if (mayOffer && hasReminders) offer();
  }, [mayOffer, hasReminders]);
  // The switch in Settings answers the question too.
  const isOn = preferences?.start_at_login;
  useEffect(() => {
    if (isOn) dismiss(SLOT);
  }, [isOn]);
}
