import { OutboxNotices } from "./OutboxNotices";
import { Suggestions } from "./Suggestions";
import "./composer.css";
import { ArrowUp, Eye, Plus, Square } from "lucide-react";
import {
  type ClipboardEvent,
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useId,
  useRef,
  useState,
} from "react";
import { screen } from "../app/layout";
import { useWantedFocus } from "../app/useWantedFocus";
import { Button, IconButton } from "../components/Button";
import { GrowingText } from "../components/Fields";
import { toastFailure } from "../components/toasts";
import { AttachButton, Unsent } from "../files/Attachments";
import { fromPaste } from "../files/uploads";
import { announce } from "../history/actions";
import { common } from "../i18n/common";
import type { ModelChoice } from "../ipc/bindings";
import { call, toFailure } from "../ipc/call";
import { useCall } from "../ipc/queries";
import { useStore } from "../lib/store";
import { ChatProgress } from "../models/built-in/ChatProgress";
import { useHasModel } from "../models/useHasModel";
import { linesOf } from "../quick-add/line";
import { titleOf } from "../tasks/lists";
import { openTask, scrollToTask } from "../tasks/reveal";
import { currentList, selection } from "../tasks/state";
import { commandIn } from "../workflows/words";
import { attachToOpenChat, stopReply } from "./actions";
import { complete, useCompletions } from "./completions";
import { ModelMenu } from "./ModelMenu";
import { attach, detach, loadDraft, outboxOf, submit, useOutbox, write } from "./outbox";
import { PlanBar } from "./PlanBar";
import { SkillChip } from "./SkillChip";
import { type ChatKey, newChatModel } from "./state";
import { s } from "./strings";

async function addAsTasks(chat: ChatKey): Promise<void> {
  const { text } = outboxOf(chat);
  if (!text.trim()) return;
  write(chat, "");
  try {
    const {
      value: [first],
      receipt,
    } = await call("quick_add", { lines: linesOf(text).map((text) => ({ text })) });
    announce(receipt, {
      more: first ? [{ label: common.show, run: () => openTask(first.id) }] : [],
    });
    if (first) scrollToTask(first.id).catch(toastFailure);
  } catch (error) {
    write(chat, text + outboxOf(chat).text, toFailure(error));
  }
}

function FocusChip(): ReactNode {
  const list = useStore(currentList);
  const { size } = useStore(selection);
  if (useStore(screen) !== "tasks") return null;
  return (
    <span className={size > 0 ? "chip set" : "chip"} title={s.focusHint}>
      <Eye />
      <span className="clip">{size > 0 ? common.selected(size) : titleOf(list)}</span>
    </span>
  );
}

export function Composer({ chat, model }: { chat: ChatKey; model: ModelChoice | null }): ReactNode {
  const { text, files, gaps } = useOutbox(chat);
  const running =
    useCall("turns", { chat: chat ?? "" }, { enabled: chat !== null }).data?.at(-1)?.state ===
    "running";
  const hasModel = useHasModel();
  const ready = text.trim() !== "" || files.length > 0;
  const field = useRef<HTMLTextAreaElement>(null);
  const listId = useId();
  const workflows = useCall("workflows", {}, { enabled: !hasModel }).data;
  // Of all that begins with a slash, only a workflow can do without a model.
  const canSend = (message: string): boolean =>
    hasModel || Boolean(workflows?.some(({ name }) => name === commandIn(message)));
  const sendable = canSend(text);
  const completions = useCompletions(text).filter(
    ({ text }) => !text.startsWith("/") || canSend(text),
  );
  /** The highlighted completion; null once they are dismissed. */
  const [highlight, setHighlight] = useState<number | null>(0);
  const offered = highlight === null ? undefined : completions[highlight];
  useWantedFocus("composer", field);
  useEffect(() => void loadDraft(chat).catch(toastFailure), [chat]);

  /** The built-in model loads while the rest is typed. */
  function expectMessage(): void {
    const chosen = chat === null ? newChatModel.get() : model;
    call("expect_message", { model: chosen }).catch(toastFailure);
  }

  function send(): void {
    if (sendable) submit(chat);
    else void addAsTasks(chat);
    field.current?.focus();
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key } = event;
    const step = { ArrowDown: 1, ArrowUp: completions.length - 1 }[key];
    if (offered && step !== undefined) setHighlight(((highlight ?? 0) + step) % completions.length);
    else if (offered && (key === "Enter" || key === "Tab")) write(chat, complete(text, offered));
    else if (offered && key === "Escape") setHighlight(null);
    else if (key === "Enter" && !event.shiftKey) send();
    else if (key === "Escape" && running) stopReply(chat);
    else if (key === "Escape") field.current?.blur();
    else return;
    event.preventDefault();
  }

  function onPaste(event: ClipboardEvent): void {
    const reading = hasModel && fromPaste(event.clipboardData);
    if (!reading) return;
    event.preventDefault();
    reading.then((pasted) => attach(chat, pasted), toastFailure);
  }

  return (
    <div className="composer chat-column">
      {chat && <PlanBar key={chat} chat={chat} />}
      <OutboxNotices chat={chat} onRetry={send} />
      <ChatProgress />
      {chat && <SkillChip chat={chat} />}
      <div className="composer-box">
        {offered && (
          <Suggestions
            id={listId}
            completions={completions}
            offered={offered}
            onChoose={(completion) => {
              write(chat, complete(text, completion));
              field.current?.focus();
            }}
          />
        )}
        <Unsent
          files={files}
          isRead={(file) => gaps.has(file)}
          onRemove={(file) => {
            detach(chat, file);
            field.current?.focus();
          }}
        />
        <GrowingText
          ref={field}
          aria-label={s.message}
          data-saved
          placeholder={hasModel ? s.placeholder : s.placeholderNoModel}
          value={text}
          aria-controls={offered && listId}
          aria-activedescendant={offered && `${listId}-${highlight}`}
          onChange={(event) => {
            if (hasModel && !text) expectMessage();
            write(chat, event.target.value);
            setHighlight(0);
          }}
          onKeyDown={onKeyDown}
          onPaste={onPaste}
        />
        <div className="composer-tools">
          {hasModel && <AttachButton onChoose={attachToOpenChat} />}
          {hasModel && <FocusChip />}
          <span className="grow" />
          {hasModel && <ModelMenu chat={chat} model={model} />}
          {running && (
            <IconButton
              className="composer-stop"
              icon={Square}
              label={s.stop}
              chord="Escape"
              onClick={() => stopReply(chat)}
            />
          )}
          {sendable && (!running || ready) && (
            <IconButton
              className="composer-send"
              icon={ArrowUp}
              label={s.send}
              disabled={!ready}
              onClick={send}
            />
          )}
          {!sendable && (
            <Button look="primary" icon={Plus} disabled={!text.trim()} onClick={send}>
              {s.addAsTask}
            </Button>
          )}
        </div>
      </div>
    </div>
  );
}
