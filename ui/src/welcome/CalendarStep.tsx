import { useMutation } from "@tanstack/react-query";
import { CalendarDays, Plus } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { screen } from "../app/layout";
import { askAddress, chooseFile } from "../calendars/actions";
import { s as calendarStrings } from "../calendars/strings";
import { Button } from "../components/Button";
import { FailureNotice } from "../components/States";
import { useCall } from "../ipc/queries";
import { Done, Step } from "./Step";
import { leave } from "./steps";
import { s } from "./strings";

export function CalendarStep(): ReactNode {
  const calendars = useCall("calendars", {}).data ?? [];
  const adding = useMutation({ mutationFn: () => chooseFile() });
  const isDone = calendars.length > 0;

  // The dialog sends some services' users to Settings > Sync, which is behind this last step.
  useEffect(() => {
    screen.set("tasks");
    return screen.subscribe(() => void leave());
  }, []);

  return (
    <Step title={s.calendarTitle} about={s.calendarAbout} isDone={isDone}>
      <div className="welcome-offer">
        <span className="state-icon">
          <CalendarDays />
        </span>
        {calendars.map(({ id, name, events }) => (
          <Done key={id}>
            {name} · {calendarStrings.events(events)}
          </Done>
        ))}
        <p className="muted">{s.calendarHint}</p>
        <div className="wrap">
          <Button look={isDone ? undefined : "primary"} icon={Plus} onClick={() => askAddress()}>
            {calendarStrings.subscribe}
          </Button>
          <Button busy={adding.isPending} onClick={() => adding.mutate()}>
            {calendarStrings.addFile}
          </Button>
        </div>
      </div>
      {adding.error && <FailureNotice failure={adding.error} />}
    </Step>
  );
}
