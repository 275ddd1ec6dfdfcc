import { lazy, type ReactNode, useEffect, useLayoutEffect, useState } from "react";
import { Boundary, Pending } from "../components/States";
import { applySettings, locale, now, today, weekStart } from "../i18n/environment";
import { refresh, refreshTopic, useCall } from "../ipc/queries";
import { dayOf } from "../lib/days";
import { useSelected, useStore } from "../lib/store";
import { useHasModel } from "../models/useHasModel";
import { useLoginOffer } from "../settings/useLoginOffer";
import { finishLaunch } from "./launch";
import { setHasModel } from "./layout";
import { Window } from "./Window";

const Welcome = lazy(() => import("../welcome/Welcome"));
const CLOCK_MS = 20_000;

/** Keeps the language, theme and clock current, then shows the first run or the window. */
export function App(): ReactNode {
  const settings = useCall(
    "settings",
    {},
    {
      refetchInterval: CLOCK_MS,
      refetchIntervalInBackground: true,
      refetchOnWindowFocus: "always",
    },
  );
  const providers = useCall("provider_choices", {});
  const [applied, setApplied] = useState(false);
  // Strings and dates are read while rendering, so a new language or day renders everything again.
  useStore(locale);
  useStore(weekStart);
  useSelected(now, dayOf);

  useLayoutEffect(() => {
    if (!settings.data) return;
    const newDay = applied && dayOf(settings.data.now) !== today();
    applySettings(settings.data);
    setApplied(true);
    if (newDay) void refreshTopic("tasks");
  }, [settings.data, applied]);
  // A task turns overdue at its minute, with no change to announce it.
  useEffect(() => {
    if (applied) return now.subscribe(() => void refresh("overview", "list_tasks"));
  }, [applied]);
  const hasModel = useHasModel();
  useLayoutEffect(() => {
    if (providers.isSuccess) setHasModel(hasModel);
  }, [providers.isSuccess, hasModel]);
  const loaded = applied && providers.isSuccess;
  useEffect(() => {
    if (loaded) void finishLaunch();
  }, [loaded]);
  const firstRun = !settings.data?.preferences.welcomed && !providers.data?.environment;
  useLoginOffer(firstRun ? undefined : settings.data?.preferences);

  if (!settings.data || !applied) return <Pending query={settings} />;
  if (!providers.data) return <Pending query={providers} />;
  return <Boundary>{firstRun ? <Welcome providers={providers.data} /> : <Window />}</Boundary>;
}
