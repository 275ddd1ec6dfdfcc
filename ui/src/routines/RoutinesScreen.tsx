import { Plus, Repeat } from "lucide-react";
import type { ReactNode } from "react";
import { ScreenHeader } from "../app/ScreenHeader";
import { Button } from "../components/Button";
import { showOverlay } from "../components/Dialog";
import { Empty, Pending } from "../components/States";
import { useCall } from "../ipc/queries";
import { RoutineDialog } from "./RoutineDialog";
import { RoutineEntry, SuggestedEntry } from "./RoutineEntry";
import { s } from "./strings";
import "../components/entries.css";
import "./routines.css";

function Suggestions(): ReactNode {
  const { data: drafts = [] } = useCall("suggested_routines", {});
  if (drafts.length === 0) return null;
  return (
    <section>
      <h3 className="list-heading">{s.suggested}</h3>
      <ul className="entries" aria-label={s.suggested}>
        {drafts.map((draft) => (
          <SuggestedEntry key={draft.message} draft={draft} />
        ))}
      </ul>
    </section>
  );
}

export default function RoutinesScreen(): ReactNode {
  const request = useCall("routines", {});
  const routines = request.data;
  return (
    <>
      <ScreenHeader title={s.routines}>
        <Button icon={Plus} onClick={() => showOverlay(<RoutineDialog />)}>
          {s.create}
        </Button>
      </ScreenHeader>
      {routines ? (
        <div className="screen-body">
          <div className="column stack routines">
            {routines.length === 0 ? (
              <Empty icon={Repeat} title={s.none} hint={s.noneHint} />
            ) : (
              <ul className="entries" aria-label={s.routines}>
                {routines.map((routine) => (
                  <RoutineEntry key={routine.id} routine={routine} />
                ))}
              </ul>
            )}
            <Suggestions />
            <p className="muted small">{s.note}</p>
          </div>
        </div>
      ) : (
        <Pending query={request} />
      )}
    </>
  );
}
