import type { ReactNode } from "react";
import { Select } from "../../components/Fields";
import { Holidays } from "../../holidays/Holidays";
import { lengthLabel } from "../../i18n/amounts";
import type { DaySettings, Settings } from "../../ipc/bindings";
import { call } from "../../ipc/call";
import { refresh } from "../../ipc/queries";
import { inOrder } from "../preferences";
import { Override, Setting } from "../Setting";
import { s } from "./strings";
import { WorkingHours } from "./WorkingHours";

const NOTICES = [0, 5, 10, 15, 30, 60, 120];

/** The change is made to what is stored by then, since the page may be an edit behind. */
function update(change: (day: DaySettings) => Partial<DaySettings>): Promise<void> {
  return inOrder(async () => {
    const { day } = await call("settings", {});
    await call("set_day_settings", { day: { ...day, ...change(day) } });
    await refresh("settings");
  });
}

function save(change: Partial<DaySettings>): Promise<void> {
  return update(() => change);
}

function noticeLabel(minutes: number): string {
  return minutes === 0 ? s.onTime : s.before(lengthLabel(minutes));
}

export default function DaySection({ settings: { day } }: { settings: Settings }): ReactNode {
  const notices = [...new Set([...NOTICES, day.default_reminder ?? 0])].sort((a, b) => a - b);
  return (
    <div className="stack">
      <div className="settings-card">
        <Override
          label={s.weekStart}
          hint={s.weekStartHint}
          value={day.week_start}
          options={[
            ["monday", s.monday],
            ["saturday", s.saturday],
            ["sunday", s.sunday],
          ]}
          onChange={(week_start) => save({ week_start })}
        />
        <Override
          label={s.clock}
          value={day.clock}
          options={[
            ["twelve_hour", s.twelveHour],
            ["twenty_four_hour", s.twentyFourHour],
          ]}
          onChange={(clock) => save({ clock })}
        />
        <Setting label={s.reminder} hint={s.reminderHint}>
          {(id) => (
            <Select
              id={id}
              value={String(day.default_reminder ?? "")}
              options={[
                ["", s.noReminder],
                ...notices.map((minutes): [string, string] => [`${minutes}`, noticeLabel(minutes)]),
              ]}
              onChange={(chosen) => save({ default_reminder: chosen ? Number(chosen) : null })}
            />
          )}
        </Setting>
      </div>
      <div className="settings-card">
        <WorkingHours
          spans={day.working_hours}
          onChange={(change) =>
            update((stored) => ({ working_hours: change(stored.working_hours) }))
          }
        />
      </div>
      <Holidays />
    </div>
  );
}
