import { Brain } from "lucide-react";
import type { ReactNode } from "react";
import { arriving, showScreen } from "../app/layout";
import { Button } from "../components/Button";
import { SavedNumber } from "../components/SavedNumber";
import { Pending } from "../components/States";
import { useCall } from "../ipc/queries";
import { Setting, SwitchSetting } from "../settings/Setting";
import { setMemorySettings } from "./settings";
import { s } from "./strings";

export default function MemorySection(): ReactNode {
  const request = useCall("memory_settings", {});
  if (!request.data) return <Pending query={request} />;
  const { enabled, suggestions, count, tokens } = request.data;
  return (
    <div className="stack">
      <div className="settings-card">
        <Setting label={s.memories} hint={s.manage}>
          {() => (
            <Button icon={Brain} onClick={arriving(() => showScreen("memories"))}>
              {s.open}
            </Button>
          )}
        </Setting>
      </div>
      <div className="settings-card">
        <SwitchSetting
          label={s.enabled}
          hint={s.enabledHint}
          on={enabled}
          onChange={(enabled) => setMemorySettings({ enabled })}
        />
        <SwitchSetting
          label={s.suggestions}
          hint={s.suggestionsHint}
          on={suggestions}
          onChange={(suggestions) => setMemorySettings({ suggestions })}
        />
        <Setting label={s.count}>
          {(id) => (
            <SavedNumber
              id={id}
              whole
              min={1}
              max={20}
              value={count}
              onSave={(count) => setMemorySettings({ count })}
            />
          )}
        </Setting>
        <Setting label={s.tokens}>
          {(id) => (
            <SavedNumber
              id={id}
              whole
              min={20}
              max={4000}
              value={tokens}
              onSave={(tokens) => setMemorySettings({ tokens })}
            />
          )}
        </Setting>
      </div>
    </div>
  );
}
