import { fullLabel } from "../i18n/dates";
import { say } from "../i18n/strings";
import type { Timing } from "../ipc/bindings";
import { s } from "./strings";

/** Spelled out, for checking what a schedule's words were read as. */
export function timingLabel({ words, next }: Timing): string {
  return next ? `${say(words)} · ${s.next(fullLabel(next))}` : say(words);
}
