import { useMutation } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, IconButton } from "../components/Button";
import { closeOverlay, Dialog, showOverlay } from "../components/Dialog";
import { FailureNotice, Pending } from "../components/States";
import { common } from "../i18n/common";
import type { ForgetReceipt, Memory, Ticked, Trace } from "../ipc/bindings";
import { call } from "../ipc/call";
import { refreshTopic, useCall } from "../ipc/queries";
import { Elsewhere } from "./Elsewhere";
import { ForgetReceiptDialog, Traces } from "./ForgetReceipt";
import { Leftovers } from "./Leftovers";
import { s } from "./strings";

interface Props {
  /** Null for all of them. */
  memory: Memory | null;
  /** The button that leaves it be. */
  leave: ReactNode;
}

/** What stays whatever the user ticks. */
function untickable({ left, elsewhere }: ForgetReceipt): Trace[] {
  return left.filter(({ place }) => elsewhere.every((mention) => mention.place !== place));
}

/** Shows what forgetting would erase, and then its receipt. */
export function Forget({ memory, leave }: Props): ReactNode {
  const [ticked, setTicked] = useState<Ticked>({ only: [] });
  const all = { keep_conversation: false, ticked: null };
  const one = memory && { ...all, id: memory.id };
  const preview = useCall(
    one ? "preview_forget_memory" : "preview_forget_all_memories",
    one ?? all,
    { gcTime: 0 },
  );
  const forgetting = useMutation({
    async mutationFn(): Promise<void> {
      const receipt = await (one
        ? call("forget_memory", { ...one, ticked })
        : call("forget_all_memories", { ...all, ticked }));
      showOverlay(<ForgetReceiptDialog receipt={receipt} />);
      await refreshTopic("all");
    },
  });
  function tick(next: Ticked): void {
    setTicked(next);
    // A card can wait long in a chat, and "all" must not take in a place that it does not show.
    if (next === "all") void preview.refetch();
  }
  const failure = forgetting.error ?? preview.error;
  return (
    <div className="stack dialog-form">
      <div className="stack dialog-fields">
        {memory && <p className="memory-text">{memory.text}</p>}
        {preview.isLoading && <Pending query={preview} />}
        {preview.data && (
          <>
            <Elsewhere mentions={preview.data.elsewhere} ticked={ticked} onChange={tick} />
            <Leftovers files={preview.data.unerasable} offer={false} />
            <Traces title={s.willErase} traces={preview.data.erased} />
            <Traces title={s.willStay} traces={untickable(preview.data)} />
          </>
        )}
      </div>
      {failure && <FailureNotice failure={failure} />}
      <footer className="wrap">
        <span className="muted small grow">{s.forGood}</span>
        {leave}
        <Button
          look="primary"
          busy={forgetting.isPending}
          disabled={preview.isFetching}
          onClick={() => forgetting.mutate()}
        >
          {memory ? s.forget : s.forgetAll}
        </Button>
      </footer>
    </div>
  );
}

export function askToForget(memory: Memory | null): void {
  showOverlay(
    <Dialog title={memory ? s.forgetTitle : s.forgetAllTitle}>
      <Forget
        memory={memory}
        leave={
          <Button autoFocus onClick={closeOverlay}>
            {common.cancel}
          </Button>
        }
      />
    </Dialog>,
  );
}

export function DeleteButton({ memory }: { memory: Memory }): ReactNode {
  return (
    <IconButton
      icon={Trash2}
      label={common.deleteNamed(memory.text)}
      title={common.delete}
      onClick={() => askToForget(memory)}
    />
  );
}
