import { shell } from "../ipc/call";
import { queryClient } from "../ipc/queries";
import { createStore } from "../lib/store";

const FRAME_MS = 20;

/** Whether the first screen is drawn. What can wait does, so that the list is usable sooner. */
export const launched = createStore(false);

export async function finishLaunch(): Promise<void> {
  do await new Promise((resume) => setTimeout(resume, FRAME_MS));
  while (queryClient.isFetching() > 0);
  // The first callback runs before the frame is drawn, and the second after it.
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  launched.set(true);
  await shell.ready();
}
