import { readable } from "../chat/names";
import { say } from "../i18n/strings";
import { useCall } from "../ipc/queries";

/** A skill's name for people. One that has since been deleted is named after its command. */
export function useSkillTitle(command: string): string {
  const skills = useCall("list_skills", {}, { enabled: command !== "" }).data;
  const skill = skills?.find((one) => !one.shadowed_by && one.command === command);
  return skill ? say(skill.title) : readable(command);
}
