import { shell } from "../ipc/call";
import { prefetch, queryClient } from "../ipc/queries";
import { createStore } from "../lib/store";
import { prefetchSlice } from "../tasks/list/useSlice";
import { queryOf } from "../tasks/lists";
import { currentList } from "../tasks/state";

const FRAME_MS = 20;

/** Whether the first screen is drawn. What can wait does, so that the list is usable sooner. */
export const launched = createStore(false);

/** Asks at once for all that the first screen needs, so that it is laid out only once. */
export function beginLaunch(): void {
  // Text that is laid out sooner has a stand-in font looked up for each size, which is slow.
  void document.fonts.load("1em Inter");
  prefetchSlice(queryOf(currentList.get()));
  for (const name of ["overview", "provider_choices", "settings"] as const) prefetch(name, {});
}

export async function finishLaunch(): Promise<void> {
  do await new Promise((resume) => setTimeout(resume, FRAME_MS));
  while (queryClient.isFetching() > 0);
  // The first callback runs before the frame is drawn, and the second after it.
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  launched.set(true);
  await shell.ready();
}
