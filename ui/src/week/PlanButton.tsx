import { WandSparkles } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../components/Button";
import { planMyDay } from "./state";
import { s } from "./strings";

export function PlanButton(): ReactNode {
  return (
    <Button look="quiet" icon={WandSparkles} title={`${s.planMyDay} (Shift+P)`} onClick={planMyDay}>
      {s.planMyDay}
    </Button>
  );
}
