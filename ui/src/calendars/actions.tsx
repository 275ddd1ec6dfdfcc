import { CalendarPlus } from "lucide-react";
import { lazy } from "react";
import type { Action } from "../app/actions";
import { showOverlay } from "../components/Dialog";
import { toast, toastFailure, whileWaiting } from "../components/toasts";
import { say } from "../i18n/strings";
import type { Calendar } from "../ipc/bindings";
import { call, shell } from "../ipc/call";
import { s } from "./strings";

const AddressDialog = lazy(() => import("./AddressDialog"));

function announce({ name, events, skipped, error }: Calendar): void {
  const facts = [s.events(events), skipped > 0 && s.skipped(skipped)].filter(Boolean);
  const detail = error ? say(error.message) : facts.join(" · ");
  toast({ slot: "calendars", message: s.added(name), detail });
}

/** For a new calendar, or in place of the address of `calendar`. */
export function askAddress(calendar?: Calendar): void {
  showOverlay(<AddressDialog calendar={calendar} />);
}

/** A second try at one address may finish before the first, which was cancelled. */
const wanted = new Set<string>();

/** A slow server may answer after the user has cancelled, and then its calendar does not stay. */
export async function subscribe(
  address: string,
  name: string | null,
  isWanted: () => boolean,
): Promise<void> {
  for (const { id } of await call("calendars", {})) wanted.add(id);
  const added = await call("add_calendar", { source: { address }, name });
  if (isWanted()) {
    wanted.add(added.id);
    announce(added);
  } else if (!wanted.has(added.id)) await call("remove_calendar", { id: added.id });
}

export async function addFile(file: string): Promise<void> {
  announce(await whileWaiting(s.reading, call("add_calendar", { source: { file }, name: null })));
}

/** For a new calendar, or in place of the file of `calendar`. */
export async function chooseFile(calendar?: Calendar): Promise<void> {
  const file = await shell.chooseFile();
  if (!file) return;
  if (!calendar) return addFile(file);
  const replacing = call("replace_calendar_source", { id: calendar.id, source: { file } });
  await whileWaiting(s.reading, replacing);
}

export function calendarActions(): Action[] {
  return [
    { label: `${s.subscribeTitle}…`, run: () => askAddress() },
    { label: s.addFileAction, run: () => chooseFile().catch(toastFailure) },
  ].map((action) => ({ ...action, group: s.calendars, icon: CalendarPlus }));
}
