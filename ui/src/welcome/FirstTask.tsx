import { CalendarPlus, Download, MessageSquare, Plus, Sparkles } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { askAddress } from "../calendars/actions";
import { focusAssistant } from "../chat/actions";
import { Button } from "../components/Button";
import { Empty } from "../components/States";
import { toastFailure } from "../components/toasts";
import { useOneAtATime } from "../components/useOneAtATime";
import { startImport } from "../exchange/actions";
import { announce } from "../history/actions";
import { call } from "../ipc/call";
import { useCall } from "../ipc/queries";
import { useHasModel } from "../models/useHasModel";
import { piecesOf } from "../quick-add/line";
import { usePreview } from "../quick-add/usePreview";
import { openTask } from "../tasks/reveal";
import { s } from "./strings";
import "./first-task.css";

async function add(text: string): Promise<void> {
  const { value, receipt } = await call("quick_add", { lines: [{ text }] });
  announce(receipt);
  if (value[0]) await openTask(value[0].id);
}

/** Highlights what quick add would pick out of the line, as the field above does. */
function Example({ text }: { text: string }): ReactNode {
  const preview = usePreview(useMemo(() => ({ text }), [text]));
  const once = useOneAtATime();
  return (
    <button
      type="button"
      className="first-example inline"
      aria-label={s.addExample(text)}
      onClick={() => once(() => add(text).catch(toastFailure))}
    >
      <Plus />
      <span>
        {piecesOf(text, preview?.phrases ?? []).map((piece) =>
          piece.phrase ? <mark key={piece.phrase.start}>{piece.text}</mark> : piece.text,
        )}
      </span>
    </button>
  );
}

/** Stands in for the empty list until a new user has a task, and offers the steps they skipped. */
export default function FirstTask(): ReactNode {
  const hasModel = useHasModel();
  const lacksCalendar = useCall("calendars", {}).data?.length === 0;
  return (
    <div className="first-task">
      <Empty icon={Sparkles} title={s.firstTitle} hint={s.firstHint}>
        {[s.exampleTime, s.exampleRepeat, s.exampleProject].map((text) => (
          <Example key={text} text={text} />
        ))}
        <div className="wrap">
          {!hasModel && (
            <Button look="quiet" icon={MessageSquare} onClick={focusAssistant}>
              {s.setUpAssistant}
            </Button>
          )}
          <Button look="quiet" icon={Download} onClick={startImport}>
            {s.importTasks}
          </Button>
          {lacksCalendar && (
            <Button look="quiet" icon={CalendarPlus} onClick={() => askAddress()}>
              {s.addCalendar}
            </Button>
          )}
        </div>
      </Empty>
    </div>
  );
}
