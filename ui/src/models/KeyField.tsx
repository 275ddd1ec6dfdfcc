import type { ReactNode } from "react";
import { TextField } from "../components/Fields";
import { toastFailure } from "../components/toasts";
import { common } from "../i18n/common";
import type { Preset } from "../ipc/bindings";
import { shell } from "../ipc/call";
import { s } from "./strings";

interface Props {
  preset?: Preset;
  /** Whether a saved key is used if the field is left empty. */
  isKept: boolean;
  value?: string;
  onChange: (key: string | undefined) => void;
}

export function KeyField({ preset, isKept, value, onChange }: Props): ReactNode {
  const keyUrl = preset?.key_url;
  const invitation = preset?.needs_key ? s.keyPlaceholder : s.keyOptional;
  return (
    <TextField
      label={s.key}
      hint={
        <>
          {common.sentences([Boolean(preset?.needs_key) && !isKept && s.keyAbout, s.keyHint])}{" "}
          {keyUrl && (
            <button
              type="button"
              className="link"
              onClick={() => shell.openLink(keyUrl).catch(toastFailure)}
            >
              {s.getKey}
            </button>
          )}
        </>
      }
      type="password"
      autoComplete="off"
      placeholder={isKept ? s.keyStored : invitation}
      value={value ?? ""}
      onChange={(key) => onChange(key.trim() || undefined)}
    />
  );
}
