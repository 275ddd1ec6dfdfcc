import { ChevronDown } from "lucide-react";
import { lazy, type ReactNode } from "react";
import { Button } from "../components/Button";
import { showOverlay } from "../components/Dialog";
import { Menu } from "../components/Menu";
import { SavedNumber } from "../components/SavedNumber";
import { Pending } from "../components/States";
import type { ModelChoice, ContextSettings as Values } from "../ipc/bindings";
import { call } from "../ipc/call";
import { useCall } from "../ipc/queries";
import { builtInChoices, isSame } from "../models/choices";
import { WINDOW_BOUNDS } from "../models/window";
import { showSettings } from "./actions";
import { inOrder } from "./preferences";
import { Group, Setting, SwitchSetting } from "./Setting";
import { s } from "./strings";

const ModelDialog = lazy(() => import("../models/ModelDialog"));

function change(values: Partial<Values>): Promise<void> {
  return inOrder(async () =>
    call("set_context_settings", {
      settings: { ...(await call("context_settings", {})), ...values },
    }),
  );
}

function Summariser({ id, chosen }: { id: string; chosen: ModelChoice | null }): ReactNode {
  const choices = useCall("provider_choices", {}).data;
  const providers = choices?.saved ?? [];
  const choose = (summariser: ModelChoice | null): unknown => change({ summariser });
  const other = {
    label: s.otherModel,
    run: () =>
      showOverlay(<ModelDialog title={s.summariser} providers={providers} onChoose={choose} />),
  };
  return (
    <Menu
      items={[
        { label: s.chatsModel, checked: !chosen, run: () => choose(null) },
        ...(choices ? builtInChoices(choices) : []).map(({ label, choice }) => ({
          label,
          checked: isSame(chosen, choice),
          run: () => choose(choice),
        })),
        providers.length > 0 ? other : { label: s.addProvider, run: () => showSettings("models") },
      ]}
    >
      <Button id={id}>
        {chosen?.model ?? s.chatsModel}
        <ChevronDown />
      </Button>
    </Menu>
  );
}

export function ContextSettings(): ReactNode {
  const request = useCall("context_settings", {});
  if (!request.data) return <Pending query={request} />;
  const { cap, summariser, mask_emails, mask_phones } = request.data;
  return (
    <>
      <Group title={s.longChats}>
        <div className="settings-card">
          <Setting label={s.cap} hint={s.capHint}>
            {(id) => (
              <SavedNumber
                id={id}
                value={cap}
                onSave={(cap) => change({ cap })}
                {...WINDOW_BOUNDS}
              />
            )}
          </Setting>
          <Setting label={s.summariser} hint={s.summariserHint}>
            {(id) => <Summariser id={id} chosen={summariser} />}
          </Setting>
        </div>
      </Group>
      <Group title={s.privacy} hint={s.privacyHint}>
        <div className="settings-card">
          <SwitchSetting
            label={s.maskEmails}
            on={mask_emails}
            onChange={(mask_emails) => change({ mask_emails })}
          />
          <SwitchSetting
            label={s.maskPhones}
            on={mask_phones}
            onChange={(mask_phones) => change({ mask_phones })}
          />
        </div>
      </Group>
    </>
  );
}
