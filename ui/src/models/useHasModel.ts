import { useCall } from "../ipc/queries";

export function useHasModel(): boolean {
  const { data } = useCall("provider_choices", {});
  return Boolean(data?.default ?? data?.environment);
}
