import { Video } from "lucide-react";
import type { ReactNode } from "react";
import { Button, IconButton } from "../components/Button";
import { toastFailure } from "../components/toasts";
import type { CalendarEvent } from "../ipc/bindings";
import { shell } from "../ipc/call";
import { s } from "./strings";

interface Props {
  event: CalendarEvent;
  look?: "primary" | "quiet" | "icon";
}

/** Opens a meeting's link, if it has one. The address shows under the pointer. */
export function Join({ event: { title, link }, look }: Props): ReactNode {
  if (!link) return null;
  const label = s.joinNamed(title);
  const join = (): Promise<void> => shell.openLink(link).catch(toastFailure);
  if (look === "icon")
    return <IconButton icon={Video} label={label} title={link} tabIndex={-1} onClick={join} />;
  return (
    <Button look={look} icon={Video} aria-label={label} title={link} onClick={join}>
      {s.join}
    </Button>
  );
}
