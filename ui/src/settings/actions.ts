import { Languages, Moon, Sun, SunMoon } from "lucide-react";
import type { Action } from "../app/actions";
import { showScreen } from "../app/layout";
import { common } from "../i18n/common";
import { setPreferences } from "./preferences";
import { wantedSetting } from "./search/wanted";
import { currentSection } from "./sections";
import { s } from "./strings";

export function showSettings(section: string): void {
  currentSection.set(section);
  showScreen("settings");
}

/** Opens a page, and points out the first of these labels that it shows. */
export function showSetting(section: string, ...labels: string[]): void {
  showSettings(section);
  wantedSetting.set(labels);
}

export function settingsActions(): Action[] {
  return [
    {
      label: common.labelled(s.theme, s.light),
      icon: Sun,
      run: () => setPreferences({ theme: "light" }),
    },
    {
      label: common.labelled(s.theme, s.dark),
      icon: Moon,
      run: () => setPreferences({ theme: "dark" }),
    },
    {
      label: common.labelled(s.theme, s.system),
      icon: SunMoon,
      run: () => setPreferences({ theme: null }),
    },
    {
      label: common.labelled(s.language, "English"),
      icon: Languages,
      run: () => setPreferences({ language: "en" }),
    },
    {
      label: common.labelled(s.language, "简体中文"),
      icon: Languages,
      run: () => setPreferences({ language: "zh" }),
    },
  ].map((action) => ({ ...action, group: s.settings }));
}
