import { useMutation } from "@tanstack/react-query";
import { Pencil, Pin } from "lucide-react";
import { type ReactNode, useState } from "react";
import { showTurn } from "../chat/actions";
import { Button, IconButton } from "../components/Button";
import { Rewording } from "../components/Rewording";
import { FailureNotice } from "../components/States";
import { toastFailure } from "../components/toasts";
import { common } from "../i18n/common";
import { dayLabel, localWhen } from "../i18n/dates";
import type { Memory } from "../ipc/bindings";
import { call } from "../ipc/call";
import { DeleteButton } from "./Forget";
import { Replaced } from "./Replaced";
import { s, sourceNames } from "./strings";

function Editor({ memory, onClose }: { memory: Memory; onClose: () => void }): ReactNode {
  const [text, setText] = useState(memory.text);
  const saving = useMutation({
    mutationFn: () => call("edit_memory", { id: memory.id, text }),
    onSuccess: onClose,
  });
  return (
    <div className="stack tight grow">
      <Rewording
        label={s.text}
        text={text}
        onChange={setText}
        onSave={saving.mutate}
        onCancel={onClose}
      />
      {saving.error && <FailureNotice failure={saving.error} />}
      <div className="wrap">
        <Button
          look="primary"
          disabled={!text.trim()}
          busy={saving.isPending}
          onClick={() => saving.mutate()}
        >
          {common.save}
        </Button>
        <Button onClick={onClose}>{common.cancel}</Button>
      </div>
    </div>
  );
}

export function MemoryRow({ memory }: { memory: Memory }): ReactNode {
  const { id, text, source, chat, turn, updated, last_used, confidence, pinned } = memory;
  const [mode, setMode] = useState<"shown" | "editing" | "edited">("shown");
  const facts = [
    dayLabel(localWhen(updated)),
    last_used ? s.lastUsed(dayLabel(localWhen(last_used))) : s.neverUsed,
    ...(confidence < 1 ? [s.confidence(Math.round(100 * confidence))] : []),
  ];
  return (
    <li className="entry memory" aria-label={text}>
      {mode === "editing" ? (
        <Editor memory={memory} onClose={() => setMode("edited")} />
      ) : (
        <>
          <div className="grow">
            <p className="prose">{text}</p>
            <p className="muted small">
              {chat ? (
                <button
                  type="button"
                  className="link"
                  title={s.openSource}
                  onClick={() => showTurn(chat, turn)}
                >
                  {sourceNames[source]}
                </button>
              ) : (
                sourceNames[source]
              )}
              {` · ${facts.join(" · ")}`}
            </p>
            <Replaced memory={memory} />
          </div>
          <IconButton
            icon={Pin}
            label={s.pin(text)}
            title={s.pinHint}
            aria-pressed={pinned}
            onClick={() => call("pin_memory", { id, pinned: !pinned }).catch(toastFailure)}
          />
          <IconButton
            icon={Pencil}
            label={common.editNamed(text)}
            title={common.edit}
            autoFocus={mode === "edited"}
            onClick={() => setMode("editing")}
          />
          <DeleteButton memory={memory} />
        </>
      )}
    </li>
  );
}
