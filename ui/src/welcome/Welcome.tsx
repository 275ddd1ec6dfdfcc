import { Languages } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import icon from "../../../icons/icon.svg";
import { Button } from "../components/Button";
import { Overlay } from "../components/Dialog";
import { Toasts } from "../components/toasts";
import { language } from "../i18n/environment";
import type { Providers } from "../ipc/bindings";
import { useStore } from "../lib/store";
import { setPreferences } from "../settings/preferences";
import { CalendarStep } from "./CalendarStep";
import { ModelStep } from "./ModelStep";
import { currentStep, STEPS } from "./state";
import { s, stepNames } from "./strings";
import { TasksStep } from "./TasksStep";
import "./welcome.css";

/** The first run: three steps, each of which can be skipped. */
export default function Welcome({ providers }: { providers: Providers }): ReactNode {
  const step = useStore(currentStep);
  // The step is remembered outside the data folder, and a new folder starts from the first.
  useEffect(() => () => currentStep.set("model"), []);
  return (
    <main className="welcome">
      <div className="welcome-card">
        <header>
          <img src={icon} alt="" />
          <h1 className="grow clip">{s.welcome}</h1>
          <ol className="welcome-steps" aria-label={s.steps}>
            {STEPS.map((id, place) => (
              <li key={id} aria-current={id === step ? "step" : undefined}>
                <span>{place + 1}</span>
                {stepNames[id]}
              </li>
            ))}
          </ol>
          <Button
            look="quiet"
            icon={Languages}
            onClick={() => setPreferences({ language: language.get() === "en" ? "zh" : "en" })}
          >
            {s.switchLanguage}
          </Button>
        </header>
        {step === "model" && <ModelStep providers={providers} />}
        {step === "tasks" && <TasksStep />}
        {step === "calendar" && <CalendarStep />}
        <Toasts />
      </div>
      <Overlay />
    </main>
  );
}
