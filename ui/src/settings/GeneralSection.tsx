import { Info } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useState } from "react";
import { Button, Keys } from "../components/Button";
import type { Settings } from "../ipc/bindings";
import { setPreferences } from "./preferences";
import { Override, Setting, SwitchSetting } from "./Setting";
import { s } from "./strings";

function Shortcut({ shortcut }: { shortcut: string }): ReactNode {
  const [recording, setRecording] = useState(false);

  function record(event: KeyboardEvent): void {
    if (!recording || event.key === "Tab") return;
    event.preventDefault();
    const held = [
      event.ctrlKey && "Control",
      event.metaKey && "Super",
      event.altKey && "Alt",
    ].filter(Boolean);
    const key = event.code.replace(/^(Key|Digit)/, "");
    if (held.length > 0 && !/^(Control|Shift|Alt|Meta|OS)/.test(key)) {
      void setPreferences({
        shortcut: [...held, ...(event.shiftKey ? ["Shift"] : []), key].join("+"),
      });
    } else if (key === "Backspace") void setPreferences({ shortcut: "" });
    else if (key !== "Escape") return;
    setRecording(false);
  }

  const shown = shortcut ? (
    <Keys chord={shortcut.replace("CommandOrControl", "Mod").replace("Control", "Ctrl")} spoken />
  ) : (
    s.noShortcut
  );
  return (
    <Setting label={s.shortcut} hint={recording ? s.recordingHint : s.shortcutHint}>
      {(id) => (
        <Button
          id={id}
          aria-pressed={recording}
          onClick={(event) => {
            event.currentTarget.focus();
            setRecording(true);
          }}
          onKeyDown={record}
          onBlur={() => setRecording(false)}
        >
          {recording ? s.pressKeys : shown}
        </Button>
      )}
    </Setting>
  );
}

export default function GeneralSection({
  settings: { preferences, desktop },
}: {
  settings: Settings;
}): ReactNode {
  const refused = !desktop.shortcut && preferences.shortcut !== "";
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
        <Shortcut shortcut={preferences.shortcut} />
        <SwitchSetting
          label={s.startAtLogin}
          hint={s.startAtLoginHint}
          on={preferences.start_at_login}
          onChange={(start_at_login) => setPreferences({ start_at_login })}
        />
      </div>
      {(refused || !desktop.tray) && (
        <div className="notice" role="note">
          <Info />
          <div>
            {refused && <p>{s.shortcutRefused}</p>}
            {!desktop.tray && <p>{s.noTray}</p>}
            <p>
              {s.bindInstead} <code>factotum quick-add</code>
            </p>
          </div>
        </div>
      )}
    </div>
  );
}
