import { readable } from "../chat/names";
import { say } from "../i18n/strings";
import { useCall } from "../ipc/queries";

/** An agent's or a workflow's name for people. One that has been deleted has its name as words. */
export function useTitle(kind: "agent" | "workflow", name: string): string {
  const rows = useCall(`${kind}s`, {}, { enabled: name !== "" }).data;
  const row = rows?.find((one) => !one.problem && one.name === name);
  return row ? say(row.title) : readable(name);
}
