import { type RefObject, useEffect } from "react";
import { createStore, useStore } from "../../lib/store";

/**
 * The label of the setting to point out. Some settings show only once an account or a folder has
 * been added, so the labels of what to point out until then may follow.
 */
export const wantedSetting = createStore<string[] | null>(null);

const CONTROLS = "input, select, textarea, button";
const USER_MOVES = ["keydown", "pointerdown", "wheel"];

function find(page: HTMLElement, labels: string[]): HTMLElement | undefined {
  const shown = [...page.querySelectorAll<HTMLElement>("[data-setting]")];
  return labels.flatMap((label) => shown.filter(({ dataset }) => dataset.setting === label))[0];
}

/** A group takes focus itself, since none of its buttons stands for the whole of it. */
function highlight(setting: HTMLElement): () => void {
  const control = setting.matches(".settings-group")
    ? null
    : setting.querySelector<HTMLElement>(`:is(${CONTROLS}):enabled`);
  if (!control) setting.tabIndex = -1;
  (control ?? setting).focus({ preventScroll: true });
  setting.toggleAttribute("data-found", true);
  return () => setting.removeAttribute("data-found");
}

/** Highlights the wanted setting, and keeps it in view as the page loads, until the user moves. */
export function useWantedSetting(page: RefObject<HTMLElement | null>): void {
  const labels = useStore(wantedSetting);
  useEffect(() => {
    const root = page.current;
    if (!labels || !root) return;
    let shown: HTMLElement | undefined;
    let clear: (() => void) | undefined;
    const point = (): void => {
      const setting = find(root, labels);
      if (!setting) return;
      if (setting !== shown) {
        clear?.();
        clear = highlight(setting);
        shown = setting;
      }
      const isTall = setting.offsetHeight > root.offsetHeight / 2;
      setting.scrollIntoView({ block: isTall ? "start" : "nearest" });
    };
    const loading = new MutationObserver(point);
    loading.observe(root, { childList: true, subtree: true });
    point();
    const stop = (): void => wantedSetting.set(null);
    for (const type of USER_MOVES) addEventListener(type, stop, { capture: true, passive: true });
    return () => {
      loading.disconnect();
      clear?.();
      for (const type of USER_MOVES) removeEventListener(type, stop, { capture: true });
    };
  }, [labels, page]);
}
