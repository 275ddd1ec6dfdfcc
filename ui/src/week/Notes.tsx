/** Quiet lines about the calendars behind a view. */

import { CalendarPlus, CircleAlert, Info, type LucideIcon, X } from "lucide-react";
import type { ReactNode } from "react";
import { arriving } from "../app/layout";
import { IconButton } from "../components/Button";
import { common } from "../i18n/common";
import { localWhen } from "../i18n/dates";
import { today } from "../i18n/environment";
import type { Calendar } from "../ipc/bindings";
import { useCall } from "../ipc/queries";
import { dayOf } from "../lib/days";
import { rememberedStore, useStore } from "../lib/store";
import { showSettings } from "../settings/actions";
import { s } from "./strings";
import "./notes.css";

const invitationDismissed = rememberedStore("calendar-invitation-dismissed", false);

interface Props {
  icon?: LucideIcon;
  children: ReactNode;
  onDismiss?: () => void;
}

export function Note({ icon: Icon = Info, children, onDismiss }: Props): ReactNode {
  return (
    <div className="calendar-note muted small">
      <Icon />
      <p className="grow">{children}</p>
      {onDismiss && <IconButton icon={X} label={common.dismiss} onClick={onDismiss} />}
    </div>
  );
}

function CalendarsLink({ children }: { children: string }): ReactNode {
  return (
    <button type="button" className="link" onClick={arriving(() => showSettings("calendars"))}>
      {children}
    </button>
  );
}

export function NoCalendarNote(): ReactNode {
  const { data: calendars } = useCall("calendars", {});
  if (useStore(invitationDismissed) || calendars?.length !== 0) return null;
  return (
    <Note icon={CalendarPlus} onDismiss={() => invitationDismissed.set(true)}>
      {s.noCalendar} <CalendarsLink>{s.addCalendar}</CalendarsLink>
    </Note>
  );
}

/** One whose address could not be saved is still refreshed until the app quits. */
function isBehind({ error, refreshed }: Calendar): boolean {
  const isFresh = refreshed !== null && dayOf(localWhen(refreshed)) === today();
  return error !== null && !(error.code === "calendar_disconnected" && isFresh);
}

export function RefreshNote(): ReactNode {
  const { data: calendars = [] } = useCall("calendars", {});
  const failed = calendars.filter((calendar) => calendar.shown && isBehind(calendar));
  if (failed.length === 0) return null;
  return (
    <Note icon={CircleAlert}>
      {s.notRefreshed(common.list(failed.map(({ name }) => `“${name}”`)))}{" "}
      <CalendarsLink>{s.seeWhy}</CalendarsLink>
    </Note>
  );
}
