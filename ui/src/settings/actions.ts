import { Languages, Moon, Sun, SunMoon } from "lucide-react";
import type { Action } from "../app/actions";
import { arriving, showScreen } from "../app/layout";
import { common } from "../i18n/common";
import { setPreferences } from "./preferences";
import { currentSection, sections } from "./sections";
import { s } from "./strings";

export function showSettings(section: string): void {
  currentSection.set(section);
  showScreen("settings");
}

export function settingsActions(): Action[] {
  return [
    ...sections.map(({ id, title, icon }) => ({
      label: s.openSection(title()),
      icon,
      run: arriving(() => showSettings(id)),
    })),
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
