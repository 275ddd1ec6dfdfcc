import type { ReactNode } from "react";
import { isOutside } from "../tools/names";
import { Checklist, stepsIn } from "./Checklist";
import { Facts } from "./Facts";

/** What a tool was given, where only a record of the call is left and no card. */
export function Arguments({
  tool,
  given,
  foreign = isOutside(tool),
}: {
  tool: string;
  given: unknown;
  foreign?: boolean;
}): ReactNode {
  const steps = !foreign && stepsIn(given);
  return steps ? <Checklist steps={steps} /> : <Facts value={given} foreign={foreign} />;
}
