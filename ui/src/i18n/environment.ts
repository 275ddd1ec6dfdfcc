import type { Language, Settings, WeekStart, When } from "../ipc/bindings";
import { dayOf } from "../lib/days";
import { createStore } from "../lib/store";

const WEEKDAYS: Record<WeekStart, number> = { sunday: 0, monday: 1, saturday: 6 };
const HOUR_CYCLES = { twelve_hour: "h12", twenty_four_hour: "h23" } as const;

export const language = createStore<Language>("en");
/** The locale that dates are written in, which also says whether the clock has 12 or 24 hours. */
export const locale = createStore("en");
/** The week's first day, counted from 0 for Sunday. */
export const weekStart = createStore(1);
/** The assistant's clock, to the minute. */
export const now = createStore<When>(dayOf(new Date().toISOString()));

export function today(): string {
  return dayOf(now.get());
}

/** Makes the page follow the user's language, theme, week and clock. */
export function applySettings(settings: Settings): void {
  const usual = settings.date_order === "day_first" ? "en-GB" : "en";
  const english = /^en-[A-Z]{2}$/.test(settings.locale) ? settings.locale : usual;
  const tag = settings.language === "zh" ? "zh-CN" : english;
  const hourCycle = settings.clock ? HOUR_CYCLES[settings.clock] : undefined;
  locale.set(new Intl.Locale(tag, { hourCycle }).toString());
  weekStart.set(WEEKDAYS[settings.week_start]);
  language.set(settings.language);
  now.set(settings.now);
  document.documentElement.lang = tag;
  document.documentElement.dataset.theme = settings.preferences.theme ?? "system";
}
