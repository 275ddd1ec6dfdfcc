import { MessageSquare, Unplug } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../components/Button";
import { Empty } from "../components/States";
import { OfferButton } from "../models/built-in/Offer";
import { useHasModel } from "../models/useHasModel";
import { showSettings } from "../settings/actions";
import { focusAssistant } from "./actions";
import { useOutbox, write } from "./outbox";
import { s } from "./strings";

/** What a new chat shows. */
export function Invitation(): ReactNode {
  const typing = useOutbox(null).text !== "";
  if (!useHasModel()) {
    return (
      <Empty icon={Unplug} title={s.noModelTitle} hint={s.noModelHint}>
        <OfferButton />
        <Button look="quiet" onClick={() => showSettings("models")}>
          {s.connect}
        </Button>
      </Empty>
    );
  }
  return (
    <Empty icon={MessageSquare} title={s.emptyTitle} hint={s.emptyHint}>
      {[s.exampleAdd, s.examplePlan, s.exampleReport].map((example) => (
        <button
          key={example}
          type="button"
          className="chat-example"
          disabled={typing}
          onClick={() => {
            write(null, example);
            focusAssistant();
          }}
        >
          {example}
        </button>
      ))}
    </Empty>
  );
}
