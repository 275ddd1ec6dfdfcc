import type { ComponentProps, ReactNode } from "react";
import { arriving } from "../app/layout";
import type { TaskFilter } from "../ipc/bindings";
import { STATUSES } from "../tasks/lists";
import { showList } from "../tasks/state";
import { s } from "./strings";

interface Counted {
  /** What is counted, and over which days. It becomes the title of the list. */
  title: string;
  count: number;
  filter: TaskFilter;
}

/** A number of a report. Pressing it lists exactly the tasks that it counts. */
export function Count({
  title,
  count,
  filter,
  ...rest
}: Counted & ComponentProps<"button">): ReactNode {
  return (
    <button
      type="button"
      title={s.count(title, count)}
      onClick={arriving(() =>
        showList({
          kind: "filter",
          title,
          filter: { statuses: STATUSES, ...filter },
          from: "reports",
        }),
      )}
      {...rest}
    />
  );
}
