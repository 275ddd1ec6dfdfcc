import { lazy, type ReactNode, Suspense, useEffect } from "react";
import { useCall } from "../ipc/queries";
import { useStore } from "../lib/store";
import { currentList } from "../tasks/state";
import { awaitsFirstTask } from "./state";

const FirstTask = lazy(() => import("./FirstTask"));

/** Shows the list, or in place of a new user's empty Inbox, how to add a first task. */
export function UntilFirstTask({ children }: { children: ReactNode }): ReactNode {
  const isAwaited = useStore(awaitsFirstTask);
  const list = useStore(currentList);
  const count = useCall("overview", {}).data?.all;
  useEffect(() => {
    if (count) awaitsFirstTask.set(false);
  }, [count]);
  const isInbox = list.kind === "view" && list.view === "inbox";
  if (!isAwaited || !isInbox || count !== 0) return children;
  return (
    <Suspense>
      <FirstTask />
    </Suspense>
  );
}
