import type { ReactNode } from "react";
import type { Settings } from "../ipc/bindings";
import { setPreferences } from "./preferences";
import { Override, SwitchSetting } from "./Setting";
import { DesktopNotice, ShortcutSetting } from "./ShortcutSetting";
import { s } from "./strings";

export default function GeneralSection({
  settings: { preferences, desktop },
}: {
  settings: Settings;
}): ReactNode {
  return (
    <div className="stack">
      <div className="settings-card">
        <Override
          label={s.language}
          value={preferences.language}
          options={[
            ["en", "English"],
            ["zh", "简体中文"],
          ]}
          onChange={(language) => setPreferences({ language })}
        />
        <Override
          label={s.theme}
          value={preferences.theme}
          options={[
            ["light", s.light],
            ["dark", s.dark],
          ]}
          onChange={(theme) => setPreferences({ theme })}
        />
        <Override
          label={s.dateOrder}
          hint={s.dateOrderHint}
          value={preferences.date_order}
          options={[
            ["month_first", s.monthFirst],
            ["day_first", s.dayFirst],
          ]}
          onChange={(date_order) => setPreferences({ date_order })}
        />
      </div>
      <div className="settings-card">
        <ShortcutSetting shortcut={preferences.shortcut} desktop={desktop} />
        <SwitchSetting
          label={s.startAtLogin}
          hint={s.startAtLoginHint}
          on={preferences.start_at_login}
          onChange={(start_at_login) =>
            setPreferences({ start_at_login, start_at_login_offered: true })
          }
        />
      </div>
      <DesktopNotice shortcut={preferences.shortcut} desktop={desktop} />
    </div>
  );
}
