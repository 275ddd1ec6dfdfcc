import { screen, wantedFocus } from "../app/layout";
import { setPreferences } from "../settings/preferences";
import { awaitsFirstTask, currentStep, STEPS } from "./state";

/** Ends the first run on whatever screen is behind it. */
export async function leave(): Promise<void> {
  awaitsFirstTask.set(true);
  await setPreferences({ welcomed: true });
}

/** Ends the first run on the task list, ready for typing. */
export function finish(canChat: boolean): Promise<void> {
  screen.set("tasks");
  wantedFocus.set(canChat ? "composer" : "quick-add");
  return leave();
}

export function stepBy(offset: 1 | -1): void {
  currentStep.set(STEPS[STEPS.indexOf(currentStep.get()) + offset] ?? currentStep.get());
}
