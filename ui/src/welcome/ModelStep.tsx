import { useMutation } from "@tanstack/react-query";
import { Download, Plug, ShieldCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "../components/Button";
import { FailureNotice, Pending } from "../components/States";
import { largeSize } from "../i18n/amounts";
import type { Providers, SavedProvider } from "../ipc/bindings";
import { useCall } from "../ipc/queries";
import { download, useBuiltInModels } from "../models/built-in/models";
import { sizesOf } from "../models/built-in/Offer";
import { s as builtIn } from "../models/built-in/strings";
import { ProviderForm } from "../models/ProviderForm";
import { s as models } from "../models/strings";
import { Done, Step, StepTitle } from "./Step";
import { currentStep } from "./state";
import { s } from "./strings";

function goOn(): void {
  // The user may have moved on while the answer was awaited.
  if (currentStep.get() === "model") currentStep.set("tasks");
}

function BuiltInChoice({ isSuggested }: { isSuggested: boolean }): ReactNode {
  const request = useBuiltInModels();
  const starting = useMutation({ mutationFn: download, onSuccess: goOn });
  const model = request.data?.find(({ state }) => state !== "absent") ?? request.data?.[0];
  if (!model) return <Pending query={request} />;
  const { space_needed = 0, source = "" } = model.download ?? {};
  return (
    <section className="welcome-choice" aria-label={builtIn.title}>
      <h3 className="inline">
        <ShieldCheck />
        {builtIn.title}
      </h3>
      <p>{builtIn.about}</p>
      {model.state === "absent" && (
        <p className="muted small">
          {s.needs(largeSize(space_needed), source.replace(/^https?:\/\//, ""))}
        </p>
      )}
      {starting.error && <FailureNotice failure={starting.error} />}
      <div className="welcome-action">
        {model.state === "absent" ? (
          <>
            <p className="muted small">{sizesOf(model)}</p>
            <Button
              look={isSuggested ? "primary" : undefined}
              icon={Download}
              busy={starting.isPending}
              onClick={() => starting.mutate(model)}
            >
              {s.download}
            </Button>
          </>
        ) : (
          <Done>{model.state === "ready" ? s.isReady(model.name) : s.isChosen(model.name)}</Done>
        )}
      </div>
    </section>
  );
}

function ProviderChoice({ name, onConnect }: { name?: string; onConnect: () => void }): ReactNode {
  const ollama = useCall("local_models", {}, { gcTime: 0 }).data;
  return (
    <section className="welcome-choice" aria-label={s.providerTitle}>
      <h3 className="inline">
        <Plug />
        {s.providerTitle}
      </h3>
      <p>{s.providerAbout}</p>
      <p className="muted small">{s.providerCost}</p>
      <div className="welcome-action">
        {name ? (
          <Done>{s.isAdded(name)}</Done>
        ) : (
          <p className="muted small">{ollama ? models.ollamaRunning : s.ownServer}</p>
        )}
        <Button onClick={onConnect}>{name ? models.edit : s.connect}</Button>
      </div>
    </section>
  );
}

export function ModelStep({ providers }: { providers: Providers }): ReactNode {
  const [connecting, setConnecting] = useState(false);
  // Fixed when the form opens, or saving a new provider would turn it into the form for editing.
  const [editing, setEditing] = useState<SavedProvider>();
  const request = useBuiltInModels();
  const [saved] = providers.saved;
  const isDone = providers.default !== null;

  function connect(): void {
    setEditing(saved);
    setConnecting(true);
  }

  // An offer that came later would move the buttons, and its download could take another's click.
  if (!request.isFetched) return <Pending query={request} />;
  if (connecting) {
    const back = (
      <Button look="quiet" onClick={() => setConnecting(false)}>
        {s.back}
      </Button>
    );
    return (
      <div className="welcome-form">
        <StepTitle>{s.connect}</StepTitle>
        <ProviderForm presets={providers.presets} editing={editing} leave={back} onSaved={goOn} />
      </div>
    );
  }
  return (
    <Step title={s.modelTitle} about={s.modelAbout} isDone={isDone}>
      <div className="welcome-choices">
        <BuiltInChoice isSuggested={!isDone} />
        <ProviderChoice name={saved?.name} onConnect={connect} />
      </div>
    </Step>
  );
}
