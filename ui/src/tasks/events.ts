import { assistantPane } from "../app/layout";
import { currentChat } from "../chat/state";
import { toastFailure } from "../components/toasts";
import { announce } from "../history/actions";
import { common } from "../i18n/common";
import type { Event, Receipt, TaskId, TurnId } from "../ipc/bindings";
import { call } from "../ipc/call";
import { cached } from "../ipc/queries";
import { dropAnsweredReminders, remind } from "./reminders";
import { openTask, scrollToTask } from "./reveal";
import { opened, selection } from "./state";

function firstAdded({ changes }: Receipt): TaskId | undefined {
  // The next of a repeat is added too, but it is not what the user asked to see.
  if (changes.some((change) => change.action === "completed")) return undefined;
  return changes.find((change) => change.kind === "task" && change.action === "added")?.id;
}

/** Shows where added tasks went without leaving the open list: by scrolling, or with a toast. */
export async function pointToAdded(receipt: Receipt): Promise<void> {
  const id = firstAdded(receipt);
  if (!id) return;
  const inView = await scrollToTask(id).catch(() => false);
  if (!inView) announce(receipt, { more: [{ label: common.show, run: () => openTask(id) }] });
  else if (receipt.count > 1) announce(receipt);
}

const landed = new Set<TaskId>();

/**
 * Scrolls to the first new task of the open chat's turn, if the open list has it and the user is not
 * busy there. A chat never changes which list is open: its receipt links to the task.
 */
async function land(turn: TurnId): Promise<void> {
  const { chat, receipt } = await call("turn", { id: turn });
  const id = firstAdded(receipt);
  if (!id || landed.has(id) || chat !== currentChat.get()) return;
  if (cached("chats", {})?.some((one) => one.id === chat && one.unattended)) return;
  landed.add(id);
  if (assistantPane.get() === "hidden") await pointToAdded(receipt);
  else if (opened.get() === null && selection.get().size <= 1) await scrollToTask(id);
}

export function onTaskEvent(event: Event): void {
  if (event.type === "reveal") void openTask(event.task);
  if (event.type === "turn" && event.event.type === "tool_result")
    land(event.turn).catch(toastFailure);
  if (event.type === "reminder") remind(event);
  if (event.type === "changed" && ["tasks", "all"].includes(event.topic))
    void dropAnsweredReminders();
}
