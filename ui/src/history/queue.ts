/** Changes that must be made one after another, in the order in which they were asked for. */

import { toastFailure } from "../components/toasts";

let queue: Promise<void> = Promise.resolve();

export function queueChange(change: () => Promise<void>): void {
  queue = queue.then(change).catch(toastFailure);
}

/** Resolves once every change that has been queued so far is made. */
export function queuedChanges(): Promise<void> {
  return queue;
}
