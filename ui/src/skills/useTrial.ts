import type { SkillRow, Trial } from "../ipc/bindings";
import { useCall } from "../ipc/queries";

/** Whether it is the skill that answers to its command, and so the one that versions belong to. */
export function hasVersions({ shadowed_by, problems }: SkillRow): boolean {
  return shadowed_by === null && problems.length === 0;
}

export function useTrial(skill: SkillRow): Trial | undefined {
  const trials = useCall("trials", {}).data;
  return trials?.find((trial) => trial.skill === skill.command && hasVersions(skill));
}
