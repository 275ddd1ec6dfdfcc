import { useRef } from "react";
import { queryClient } from "../ipc/queries";

/**
 * Runs an action unless the last one is still under way: the promise that it returned, or a
 * mutation that it started. A control's `busy` state comes a moment too late for that. React may
 * reuse a control for another action, such as Stop after Start, so each has a `name`.
 */
export function useOneAtATime(): (action: () => unknown, name?: string) => void {
  const last = useRef<{ name?: string; isUnderWay: () => boolean }>(null);
  return (action, name) => {
    if (last.current && last.current.name === name && last.current.isUnderWay()) return;
    const mutations = queryClient.getMutationCache();
    const earlier = new Set(mutations.getAll());
    const result = action();
    const started = mutations.getAll().filter((mutation) => !earlier.has(mutation));
    let awaited = result instanceof Promise;
    if (result instanceof Promise) void result.finally(() => (awaited = false));
    const isUnderWay = (): boolean =>
      awaited || started.some(({ state }) => state.status === "pending");
    last.current = { name, isUnderWay };
  };
}
