import { rememberedStore } from "../lib/store";

export const STEPS = ["model", "tasks", "calendar"] as const;
export type StepId = (typeof STEPS)[number];

/** Remembered, so that someone who quits half way comes back to the same step. */
export const currentStep = rememberedStore<StepId>("welcome-step", "model");

/** True from the end of the first run until there is a task. */
export const awaitsFirstTask = rememberedStore("awaits-first-task", false);
