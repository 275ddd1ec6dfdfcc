import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../../components/Button";
import { FailureNotice } from "../../components/States";
import { largeSize } from "../../i18n/amounts";
import type { BuiltInModel } from "../../ipc/bindings";
import { download, useBuiltInModels } from "./models";
import { s } from "./strings";

export function sizesOf({ download, size }: BuiltInModel): string {
  return s.sizes(largeSize(download?.size ?? 0), largeSize(size));
}

/** Offers the built-in model in a chat that has no model. */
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
