import { keepPreviousData, useMutation } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, IconButton } from "../components/Button";
import { closeOverlay, Dialog, showOverlay } from "../components/Dialog";
import { Checkbox } from "../components/Fields";
import { FailureNotice } from "../components/States";
import { common } from "../i18n/common";
import type { Memory } from "../ipc/bindings";
import { call } from "../ipc/call";
import { refreshTopic, useCall } from "../ipc/queries";
import { ForgetReceiptDialog, Traces } from "./ForgetReceipt";
import { s } from "./strings";

interface Props {
  /** Null for all of them. */
  memory: Memory | null;
  /** The button that leaves it be. */
  leave: ReactNode;
}

/** Shows what forgetting would erase, and then its receipt. */
export function Forget({ memory, leave }: Props): ReactNode {
  const [blank, setBlank] = useState(true);
  const all = { keep_conversation: !blank };
  const one = memory && { ...all, id: memory.id };
  const preview = useCall(
    one ? "preview_forget_memory" : "preview_forget_all_memories",
    one ?? all,
    { gcTime: 0, placeholderData: keepPreviousData },
  );
  const forgetting = useMutation({
    async mutationFn(): Promise<void> {
      const receipt = await (one ? call("forget_memory", one) : call("forget_all_memories", all));
      showOverlay(<ForgetReceiptDialog receipt={receipt} />);
      await refreshTopic("all");
    },
  });
  const failure = forgetting.error ?? preview.error;
  return (
    <>
      {memory && <p className="memory-text">{memory.text}</p>}
      <Traces title={s.willErase} traces={preview.data?.erased ?? []} />
      <Traces title={s.willStay} traces={preview.data?.left ?? []} />
      <Checkbox label={s.blank} hint={s.blankHint} on={blank} onChange={setBlank} />
      {failure && <FailureNotice failure={failure} />}
      <footer className="wrap">
        <span className="muted small grow">{s.forGood}</span>
        {leave}
        <Button
          look="primary"
          busy={forgetting.isPending}
          disabled={preview.isLoading}
          onClick={() => forgetting.mutate()}
        >
          {memory ? s.forget : s.forgetAll}
        </Button>
      </footer>
    </>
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
