import type { UseQueryResult } from "@tanstack/react-query";
import { askToDelete } from "../../components/prompts";
import { largeSize } from "../../i18n/amounts";
import { common } from "../../i18n/common";
import type { BuiltInModel } from "../../ipc/bindings";
import { call } from "../../ipc/call";
import { refresh, useCall } from "../../ipc/queries";
import { inOrder } from "../../settings/preferences";
import { s } from "./strings";

/** Stands where a saved provider's id would. */
export const BUILT_IN = "built-in";
const PROGRESS_MS = 500;

export type Unfinished = BuiltInModel & {
  state: Exclude<BuiltInModel["state"], "absent" | "ready">;
};

export function isUnfinished(model: BuiltInModel): model is Unfinished {
  return model.state !== "absent" && model.state !== "ready";
}

export function isUnderWay(model: BuiltInModel): boolean {
  return isUnfinished(model) && model.state !== "paused";
}

/** The default one comes first. */
export function useBuiltInModels(): UseQueryResult<BuiltInModel[]> {
  return useCall(
    "built_in_models",
    {},
    { refetchInterval: ({ state: { data } }) => (data?.some(isUnderWay) ? PROGRESS_MS : false) },
  );
}

/** The model that is being got ready, or the paused one that new chats are waiting for. */
export function useAwaitedModel(): Unfinished | undefined {
  const usual = useCall("provider_choices", {}).data?.default?.model;
  const unfinished = useBuiltInModels().data?.filter(isUnfinished);
  return unfinished?.find(isUnderWay) ?? unfinished?.find(({ name }) => name === usual);
}

/** Whether its download failed in a way that another source might not. */
export function mayNeedMirror({ problem }: BuiltInModel): boolean {
  return problem?.code === "download_failed" || problem?.code === "bad_checksum";
}

/** Also resumes. It returns once the download has begun. */
export async function download({ name }: BuiltInModel): Promise<void> {
  // A mirror that was typed just now is still being saved.
  await inOrder(async () => {});
  await call("download_built_in_model", { name });
  await refresh("built_in_models", "provider_choices");
}

export function askToRemove(model: BuiltInModel): void {
  const { name, state, size } = model;
  const remove = (): Promise<unknown> => call("remove_built_in_model", { name });
  if (!model.download) askToDelete(common.askRemove(name), s.forgetBody, remove, common.remove);
  else if (state === "ready")
    askToDelete(common.askRemove(name), s.removeBody(largeSize(size)), remove, common.remove);
  else askToDelete(s.cancelTitle(name), s.cancelBody, remove, s.discard);
}
