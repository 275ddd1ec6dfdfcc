import type { ReactNode } from "react";
import { Definitions } from "../definitions/Definitions";
import { s } from "./strings";

export default function AgentsSection(): ReactNode {
  return <Definitions kind="agent" title={s.agents} words={s} />;
}
