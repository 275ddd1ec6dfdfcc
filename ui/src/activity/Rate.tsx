import type { ReactNode } from "react";
import { percent } from "../i18n/amounts";
import { number } from "../i18n/strings";

/** A share with the counts behind it, since one of two says less than fifty of a hundred. */
export function Rate({ count, of }: { count: number; of: number }): ReactNode {
  if (of === 0) return <span className="muted">–</span>;
  return (
    <>
      {percent(count / of)}{" "}
      <span className="muted">
        ({number(count)}/{number(of)})
      </span>
    </>
  );
}
