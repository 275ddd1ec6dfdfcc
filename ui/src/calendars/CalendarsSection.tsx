import { useMutation } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../components/Button";
import { FailureNotice, Pending } from "../components/States";
import { useCall } from "../ipc/queries";
import { Group } from "../settings/Setting";
import { askAddress, chooseFile } from "./actions";
import { CalendarEntry } from "./CalendarEntry";
import { s } from "./strings";
import "./calendars.css";

export default function CalendarsSection(): ReactNode {
  const request = useCall("calendars", {});
  const adding = useMutation({ mutationFn: () => chooseFile() });
  const calendars = request.data;
  if (!calendars) return <Pending query={request} />;
  return (
    <Group
      title={s.calendars}
      hint={s.hint}
      actions={
        <>
          <Button busy={adding.isPending} onClick={() => adding.mutate()}>
            {s.addFile}
          </Button>
          <Button icon={Plus} onClick={() => askAddress()}>
            {s.subscribe}
          </Button>
        </>
      }
    >
      {adding.error && <FailureNotice failure={adding.error} />}
      {calendars.length === 0 ? (
        <p className="notice quiet muted">{s.none}</p>
      ) : (
        <ul className="entries" aria-label={s.calendars}>
          {calendars.map((calendar) => (
            <CalendarEntry key={calendar.id} calendar={calendar} />
          ))}
        </ul>
      )}
    </Group>
  );
}
