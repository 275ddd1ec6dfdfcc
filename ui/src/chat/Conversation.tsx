import "./turn.css";
import { HatGlasses } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { Empty, Pending } from "../components/States";
import type { ChatId } from "../ipc/bindings";
import { useCall } from "../ipc/queries";
import { useStore } from "../lib/store";
import { QuestionCard } from "./questions";
import { privateChat, wantedTurn } from "./state";
import { s } from "./strings";
import { TurnView } from "./TurnView";

const NEAR_END = 48;
const FOUND_MS = 2000;

export function Conversation({ chat }: { chat: ChatId }): ReactNode {
  const turns = useCall("turns", { chat });
  const questions = useCall("questions", {}).data?.filter((question) => question.chat === chat);
  const scroller = useRef<HTMLDivElement>(null);
  const atEnd = useRef(true);
  const last = turns.data?.at(-1);

  // It follows a reply as it grows, unless the reader has scrolled up; a new turn starts it again.
  useEffect(() => {
    const element = scroller.current;
    if (!element?.firstElementChild || !last?.id) return;
    atEnd.current = true;
    const observer = new ResizeObserver(
      () => atEnd.current && element.scrollTo(0, element.scrollHeight),
    );
    observer.observe(element);
    observer.observe(element.firstElementChild);
    return () => observer.disconnect();
  }, [last?.id]);

  const wanted = useStore(wantedTurn);
  useEffect(() => {
    const turn = wanted && last && scroller.current?.querySelector(`[data-turn="${wanted}"]`);
    if (!turn) return;
    wantedTurn.set(null);
    atEnd.current = false;
    turn.scrollIntoView();
    turn.animate(
      {
        backgroundColor: [getComputedStyle(turn).getPropertyValue("--accent-soft"), "transparent"],
      },
      FOUND_MS,
    );
  }, [wanted, last]);

  const lastTop = useRef(0);
  function onScroll({ scrollTop, scrollHeight, clientHeight }: Element): void {
    if (scrollHeight - scrollTop - clientHeight < NEAR_END) atEnd.current = true;
    else if (scrollTop < lastTop.current) atEnd.current = false;
    lastTop.current = scrollTop;
  }

  if (!turns.data) return <Pending query={turns} />;
  if (!last && chat === privateChat.get())
    return <Empty icon={HatGlasses} title={s.private} hint={s.privateHint} />;
  const busy = last?.state === "running";
  return (
    <div
      ref={scroller}
      className="conversation"
      onScroll={(event) => onScroll(event.currentTarget)}
    >
      <div
        className="chat-column"
        role="log"
        aria-label={s.conversation}
        aria-busy={busy && !questions?.length}
      >
        {turns.data.map((turn) => (
          <TurnView key={turn.id} turn={turn} last={turn === last} busy={busy} />
        ))}
        {questions?.map((question) => (
          <QuestionCard key={question.id} question={question} />
        ))}
      </div>
    </div>
  );
}
