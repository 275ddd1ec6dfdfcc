import { Columns2, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { Button, IconButton } from "../components/Button";
import { showOverlay } from "../components/Dialog";
import { Entry } from "../components/Entry";
import { askToDelete } from "../components/prompts";
import { Pending } from "../components/States";
import type { EvaluationRun } from "../ipc/bindings";
import { call } from "../ipc/call";
import { useCall } from "../ipc/queries";
import { Group } from "../settings/Setting";
import { CompareDialog } from "./Comparison";
import { Candidates, OwnCases } from "./OwnCases";
import { Report } from "./Report";
import { subjectOf, verdictOf } from "./runs";
import { s } from "./strings";
import { TestCard } from "./TestCard";

function DeleteRun({ run: { id } }: { run: EvaluationRun }): ReactNode {
  return (
    <IconButton
      icon={Trash2}
      label={s.deleteRun}
      onClick={() =>
        askToDelete(s.deleteRun, s.deleteRunBody, () => call("delete_evaluation", { id }))
      }
    />
  );
}

export default function EvaluationSection(): ReactNode {
  const request = useCall("evaluations", {});
  if (!request.data) return <Pending query={request} />;
  const ended = request.data.filter(({ state }) => state !== "running");
  const [latest, ...earlier] = ended;
  return (
    <div className="settings-groups">
      <Group title={s.test} hint={s.testHint}>
        <TestCard running={request.data.find(({ state }) => state === "running")} />
      </Group>
      {latest && (
        <Group
          title={s.latest}
          hint={`${latest.model} · ${subjectOf(latest)}`}
          actions={
            <>
              {earlier.length > 0 && (
                <Button icon={Columns2} onClick={() => showOverlay(<CompareDialog runs={ended} />)}>
                  {s.compare}…
                </Button>
              )}
              <DeleteRun run={latest} />
            </>
          }
        >
          <Report key={latest.id} run={latest} />
        </Group>
      )}
      {earlier.length > 0 && (
        <Group title={s.earlier}>
          <ul className="entries">
            {earlier.map((run) => (
              <Entry
                key={run.id}
                name={run.model}
                detail={subjectOf(run)}
                controls={
                  <>
                    <span className="muted small">{verdictOf(run)}</span>
                    <DeleteRun run={run} />
                  </>
                }
              >
                <Report run={run} />
              </Entry>
            ))}
          </ul>
        </Group>
      )}
      <Candidates />
      <OwnCases />
    </div>
  );
}
