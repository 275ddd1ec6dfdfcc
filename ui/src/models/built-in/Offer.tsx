import { useMutation } from "@tanstack/react-query";
import { Download, ShieldCheck } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../../components/Button";
import { FailureNotice, Pending } from "../../components/States";
import { largeSize } from "../../i18n/amounts";
import type { BuiltInModel } from "../../ipc/bindings";
import { download, isUnderWay, useBuiltInModels } from "./models";
import { s } from "./strings";

export function sizesOf({ download, size }: BuiltInModel): string {
  return s.sizes(largeSize(download?.size ?? 0), largeSize(size));
}

/** The first choice of the first run. */
export function Offer({ onChosen }: { onChosen: () => unknown }): ReactNode {
  const request = useBuiltInModels();
  const model = request.data?.find(({ state }) => state !== "absent") ?? request.data?.[0];
  const isHere = model?.state === "ready";
  const starting = useMutation({
    async mutationFn(): Promise<void> {
      if (model && !isHere && !isUnderWay(model)) await download(model);
      await onChosen();
    },
  });
  if (!model) return <Pending query={request} />;
  const { space_needed = 0, source = "" } = model.download ?? {};
  return (
    <section className="welcome-choice" aria-label={s.title} data-recommended>
      <ShieldCheck />
      <div className="grow stack tight">
        <h2>{s.title}</h2>
        <p className="muted">{s.about}</p>
        <div className="wrap">
          <Button
            look="primary"
            icon={isHere ? undefined : Download}
            busy={starting.isPending}
            onClick={() => starting.mutate()}
          >
            {isHere ? s.startNow : s.start}
          </Button>
          <span>{isHere ? s.alreadyHere(model.name) : sizesOf(model)}</span>
        </div>
        {!isHere && (
          <p className="muted small">
            {s.needs(largeSize(space_needed), source.replace(/^https?:\/\//, ""))}
          </p>
        )}
        {starting.error && <FailureNotice failure={starting.error} />}
      </div>
    </section>
  );
}

/** The same offer, for a chat that has no model. */
export function OfferButton(): ReactNode {
  const model = useBuiltInModels().data?.[0];
  const starting = useMutation({ mutationFn: download });
  if (!model) return null;
  return (
    <>
      <Button
        look="primary"
        icon={Download}
        busy={starting.isPending}
        onClick={() => starting.mutate(model)}
      >
        {s.get}
      </Button>
      <p className="muted small">{sizesOf(model)}</p>
      {starting.error && <FailureNotice failure={starting.error} />}
    </>
  );
}
