import { useMutation } from "@tanstack/react-query";
import { CalendarDays } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../components/Button";
import { FailureNotice } from "../components/States";
import { addFile } from "./actions";
import { s } from "./strings";
import "./calendars.css";

interface Props {
  path: string;
  events: number;
  /** Whether there is nothing else to do with the file. */
  alone: boolean;
  onAdded: () => void;
}

/** For a file of events that the user is importing as tasks. */
export function CalendarOffer({ path, events, alone, onAdded }: Props): ReactNode {
  const adding = useMutation({ mutationFn: () => addFile(path) });
  if (adding.isSuccess) return null;
  return (
    <>
      <div className="notice calendar-offer" role="status">
        <CalendarDays />
        <p className="grow">{s.offer(events)}</p>
        <Button
          look={alone ? "primary" : undefined}
          busy={adding.isPending}
          onClick={() => adding.mutate(undefined, { onSuccess: onAdded })}
        >
          {s.addAsCalendar}
        </Button>
      </div>
      {adding.error && <FailureNotice failure={adding.error} />}
    </>
  );
}
