import { Hourglass, MessageSquare } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../components/Button";
import { Empty } from "../components/States";
import { useCall } from "../ipc/queries";
import { useAwaitedModel } from "../models/built-in/models";
import { OfferButton } from "../models/built-in/Offer";
import { s as builtIn } from "../models/built-in/strings";
import { s as models } from "../models/strings";
import { useHasModel } from "../models/useHasModel";
import { showSetting } from "../settings/actions";
import { focusAssistant } from "./actions";
import { useOutbox, write } from "./outbox";
import { s } from "./strings";

/** What a new chat shows. */
export function Invitation(): ReactNode {
  const typing = useOutbox(null).text !== "";
  const awaited = useAwaitedModel();
  const usual = useCall("provider_choices", {}).data?.default;
  if (!useHasModel()) {
    return (
      <Empty icon={MessageSquare} title={s.noModelTitle} hint={s.noModelHint}>
        <OfferButton />
        <Button look="quiet" onClick={() => showSetting("models", models.providers)}>
          {s.connect}
        </Button>
      </Empty>
    );
  }
  if (awaited && awaited.name === usual?.model)
    return <Empty icon={Hourglass} title={builtIn.gettingReady} hint={builtIn.gettingReadyHint} />;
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
