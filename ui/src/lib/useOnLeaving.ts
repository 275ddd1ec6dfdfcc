import { useEffect, useEffectEvent } from "react";

/** Runs `save` when the component goes away, the window is closed or the app quits. */
export function useOnLeaving(save: () => void): void {
  const saveLatest = useEffectEvent(save);
  useEffect(() => {
    const onLeave = (): void => saveLatest();
    addEventListener("leave", onLeave);
    return () => {
      removeEventListener("leave", onLeave);
      onLeave();
    };
  }, []);
}
