import { fullLabel } from "../i18n/dates";
import { saySchedule } from "../i18n/strings";
import type { Timing } from "../ipc/bindings";
import { s } from "./strings";

/** Spelled out, for checking what a schedule's words were read as. */
export function timingLabel({ words, next }: Timing): string {
  return next ? `${saySchedule(words)} · ${s.next(fullLabel(next))}` : saySchedule(words);
}
