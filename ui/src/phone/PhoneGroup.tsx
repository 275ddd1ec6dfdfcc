import { useMutation } from "@tanstack/react-query";
import { Info, Send } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../components/Button";
import { showOverlay } from "../components/Dialog";
import { askToDelete } from "../components/prompts";
import { FailureNotice, Pending } from "../components/States";
import { toast, toastFailure } from "../components/toasts";
import type { PhoneConnection } from "../ipc/bindings";
import { call } from "../ipc/call";
import { useCall } from "../ipc/queries";
import { Group, Setting, SwitchSetting } from "../settings/Setting";
import { usePlace } from "../sync/places";
import { OPTIONS, PhoneDialog } from "./PhoneDialog";
import { s } from "./strings";
import "./phone.css";

function setUp(current: PhoneConnection | null): Promise<void> {
  return Promise.all([call("phone_services", {}), call("fresh_phone_topic", {})])
    .then(([services, topic]) =>
      showOverlay(<PhoneDialog services={services} topic={topic} current={current} />),
    )
    .catch(toastFailure);
}

async function turnOff(): Promise<void> {
  const left = await call("disconnect_phone", {});
  const detail = left > 0 ? s.stillComing(left) : undefined;
  toast({ slot: "phone", message: s.turnedOff, detail, sticky: left > 0 });
}

function Connected({ connection, held }: { connection: PhoneConnection; held: number }): ReactNode {
  const { host, options, error, sends_ahead, address_saved } = connection;
  const testing = useMutation({
    mutationFn: () => call("test_phone", { address: null }),
    onSuccess: () => toast({ slot: "phone", message: s.tested }),
    onError: toastFailure,
  });
  const delivery = sends_ahead ? s.schedules : s.needsApp;
  return (
    <>
      {error && <FailureNotice failure={error} />}
      <div className="settings-card">
        <Setting unlisted label={host} hint={held > 0 ? s.held(held) : delivery}>
          {() => (
            <Button icon={Send} busy={testing.isPending} onClick={() => testing.mutate()}>
              {s.test}
            </Button>
          )}
        </Setting>
        {OPTIONS.map((option) => (
          <SwitchSetting
            key={option}
            label={s[option]}
            hint={option === "words" ? s.wordsHint : undefined}
            on={options[option]}
            onChange={(on) =>
              call("set_phone_options", { options: { ...options, [option]: on } }).catch(
                toastFailure,
              )
            }
          />
        ))}
      </div>
      {!address_saved && !error && (
        <p className="notice" role="status">
          <Info />
          {s.unsaved}
        </p>
      )}
      <div className="wrap sync-buttons">
        <Button onClick={() => setUp(connection)}>{s.change}</Button>
        <Button onClick={() => askToDelete(s.turnOffTitle, s.turnOffBody, turnOff, s.turnOff)}>
          {s.turnOff}…
        </Button>
      </div>
    </>
  );
}

export function PhoneGroup(): ReactNode {
  const request = useCall("phone_status", {});
  const place = usePlace<HTMLDivElement>("phone");

  function body(): ReactNode {
    if (!request.data) return <Pending query={request} />;
    const { connection, held } = request.data;
    if (connection) return <Connected connection={connection} held={held} />;
    return (
      <div className="settings-card">
        <Setting unlisted label={s.off} hint={s.offHint}>
          {() => <Button onClick={() => setUp(null)}>{s.setUp}</Button>}
        </Setting>
      </div>
    );
  }

  return (
    <div ref={place} className="sync-place" tabIndex={-1}>
      <Group title={s.phone} hint={s.hint}>
        {body()}
      </Group>
    </div>
  );
}
