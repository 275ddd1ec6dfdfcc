import type { ReactNode } from "react";
import { Field, GrowingText } from "../components/Fields";
import { useLiveText } from "../components/useLiveText";
import type { Settings } from "../ipc/bindings";
import { cached } from "../ipc/queries";
import { ContextSettings } from "./ContextSettings";
import { setPreferences } from "./preferences";
import { s } from "./strings";

export default function AssistantSection({ settings }: { settings: Settings }): ReactNode {
  const text = useLiveText(settings.preferences.instructions, async (instructions) => {
    await setPreferences({ instructions });
    return cached("settings", {})?.preferences.instructions === instructions;
  });
  return (
    <div className="settings-groups">
      <div data-setting={s.instructions}>
        <Field label={s.instructions} hint={s.instructionsHint}>
          {(id) => (
            <GrowingText
              id={id}
              className="input instructions"
              placeholder={s.instructionsPlaceholder}
              {...text}
            />
          )}
        </Field>
      </div>
      <ContextSettings />
    </div>
  );
}
