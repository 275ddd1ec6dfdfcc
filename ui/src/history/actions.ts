import { Redo2, Undo2 } from "lucide-react";
import type { Action } from "../app/actions";
import { toast, toastFailure, whileWaiting } from "../components/toasts";
import { common } from "../i18n/common";
import { say } from "../i18n/strings";
import type { BatchId, Change, Receipt, TaskId } from "../ipc/bindings";
import { call, toFailure } from "../ipc/call";
import { describe } from "./describe";
import { queuedChanges } from "./queue";
import { s } from "./strings";

export const CHANGE_SLOT = "change";

/** The tasks that the user acted on in the batch last announced, so that its undo reads alike. */
let latest: { batch: BatchId; chosen: TaskId[] } | undefined;

export function describeKept(kept: Change[]): string | undefined {
  return kept.length > 0 ? s.kept(common.list(kept.map((change) => change.title))) : undefined;
}

/** Undoes or redoes a batch, or the latest one, and offers the opposite. */
export async function reverse(way: "undo" | "redo", batch: BatchId | null): Promise<void> {
  const back = way === "undo" ? "redo" : "undo";
  // A move that is still waiting was asked for first, and is what Undo means.
  await queuedChanges();
  try {
    const reversal = await whileWaiting(
      way === "undo" ? s.undoing : s.redoing,
      call(way, { batch }),
    );
    const chosen = latest?.batch === reversal.batch ? latest.chosen : [];
    const said = way === "undo" ? s.undone : s.redone;
    toast({
      slot: CHANGE_SLOT,
      message: reversal.count > 0 ? said(describe(reversal, chosen)) : s.nothingChanged,
      detail: describeKept(reversal.kept),
      actions:
        reversal.count > 0
          ? [{ label: common[back], run: () => reverse(back, reversal.batch) }]
          : [],
    });
  } catch (error) {
    const { code, message } = toFailure(error);
    if (code === `nothing_to_${way}`) toast({ slot: CHANGE_SLOT, message: say(message) });
    else toastFailure(error);
  }
}

/** Says what was written, with Undo. */
export function announce(
  receipt: Receipt,
  {
    chosen = [],
    more = [],
  }: { chosen?: TaskId[]; more?: { label: string; run: () => void }[] } = {},
): void {
  if (receipt.batch === null) return;
  latest = { batch: receipt.batch, chosen };
  const undo = { label: common.undo, run: () => reverse("undo", receipt.batch) };
  toast({ slot: CHANGE_SLOT, message: describe(receipt, chosen), actions: [...more, undo] });
}

export function historyActions(): Action[] {
  return [
    {
      group: s.group,
      label: common.undo,
      icon: Undo2,
      chords: ["Mod+Z"],
      run: () => reverse("undo", null),
    },
    {
      group: s.group,
      label: common.redo,
      icon: Redo2,
      chords: ["Mod+Shift+Z", "Mod+Y"],
      run: () => reverse("redo", null),
    },
  ];
}
