import { FolderOpen, ListChecks } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../components/Button";
import { startImport } from "../exchange/actions";
import { s as exchange } from "../exchange/strings";
import { useCall } from "../ipc/queries";
import { Done, Step } from "./Step";
import { s } from "./strings";

export function TasksStep(): ReactNode {
  const count = useCall("overview", {}).data?.all ?? 0;
  const isDone = count > 0;
  return (
    <Step title={s.tasksTitle} about={s.tasksAbout} isDone={isDone}>
      <div className="welcome-offer">
        <span className="state-icon">
          <ListChecks />
        </span>
        {isDone && <Done>{s.hasTasks(count)}</Done>}
        <p className="muted">{exchange.importHint}</p>
        <Button look={isDone ? undefined : "primary"} icon={FolderOpen} onClick={startImport}>
          {s.chooseFile}
        </Button>
      </div>
    </Step>
  );
}
