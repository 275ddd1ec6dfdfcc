import { ListChecks, Play } from "lucide-react";
import type { ReactNode } from "react";
import { sendMessage } from "../chat/actions";
import { Button } from "../components/Button";
import { toastFailure } from "../components/toasts";
import { Definitions } from "../definitions/Definitions";
import { call } from "../ipc/call";
import { s } from "./strings";
import { QUALIFIER } from "./words";

function start(name: string, flags = ""): void {
  const qualified = `/${QUALIFIER}${name}`;
  call("completions", {}).then(
    (all) =>
      sendMessage((all.some(({ text }) => text === qualified) ? qualified : `/${name}`) + flags),
    toastFailure,
  );
}

function buttons(name: string): ReactNode {
  return (
    <>
      <Button icon={Play} onClick={() => start(name)}>
        {s.run}
      </Button>
      <Button icon={ListChecks} onClick={() => start(name, " --dry-run")}>
        {s.dryRun}
      </Button>
    </>
  );
}

export default function WorkflowsSection(): ReactNode {
  return <Definitions kind="workflow" title={s.workflows} words={s} buttons={buttons} />;
}
