import { keepPreviousData, useMutation } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "../components/Button";
import { Select } from "../components/Fields";
import { FailureNotice, Pending } from "../components/States";
import type { EvaluationRun, ModelChoice, Providers } from "../ipc/bindings";
import { call } from "../ipc/call";
import { useCall } from "../ipc/queries";
import { allChoices, isSame } from "../models/choices";
import { showSettings } from "../settings/actions";
import { Setting } from "../settings/Setting";
import { Estimate, Progress } from "./Starting";
import { s, suiteNames } from "./strings";

const SUITES = ["quick", "regression", "everyday", "adversarial", "mine"] as const;

function keyOf({ provider, model }: ModelChoice): string {
  return `${provider} ${model}`;
}

function Choices({ providers }: { providers: Providers }): ReactNode {
  const others = allChoices(providers).filter(({ choice }) => !isSame(providers.default, choice));
  const [picked, setPicked] = useState("");
  const [suite, setSuite] = useState<(typeof SUITES)[number]>("quick");
  const model = others.find(({ choice }) => keyOf(choice) === picked)?.choice;
  const request = { suite, model };
  const estimate = useCall(
    "estimate_evaluation",
    { request },
    { placeholderData: keepPreviousData },
  );
  const starting = useMutation({ mutationFn: () => call("start_evaluation", { request }) });
  const usual = providers.environment ?? providers.default?.model ?? "";
  const failure = estimate.error ?? starting.error;
  return (
    <div className="settings-card">
      <Setting label={s.model}>
        {(id) =>
          providers.environment || others.length === 0 ? (
            <output id={id} className="muted clip">
              {usual}
            </output>
          ) : (
            <Select
              id={id}
              value={picked}
              options={[
                ["", usual],
                ...others.map(({ label, choice }): [string, string] => [keyOf(choice), label]),
              ]}
              onChange={setPicked}
            />
          )
        }
      </Setting>
      <Setting label={s.cases}>
        {(id) => (
          <Select
            id={id}
            value={suite}
            options={SUITES.map((suite) => [suite, suiteNames[suite]])}
            onChange={setSuite}
          />
        )}
      </Setting>
      <div className="setting">
        {estimate.error?.code === "no_cases" ? (
          <p className="grow muted">{s.noneOwn}</p>
        ) : (
          failure && (
            <div className="setting-wide">
              <FailureNotice failure={failure} />
            </div>
          )
        )}
        {estimate.data && !estimate.error && (
          <>
            <Estimate estimate={estimate.data} />
            <Button
              look="primary"
              icon={Play}
              busy={starting.isPending}
              disabled={estimate.isPlaceholderData}
              onClick={() => starting.mutate()}
            >
              {s.start}
            </Button>
          </>
        )}
      </div>
    </div>
  );
}

export function TestCard({ running }: { running?: EvaluationRun }): ReactNode {
  const request = useCall("provider_choices", {});
  const providers = request.data;
  if (!providers) return <Pending query={request} />;
  if (!providers.default && !providers.environment) {
    return (
      <div className="settings-card">
        <div className="setting">
          <p className="grow muted">{s.noModel}</p>
          <Button onClick={() => showSettings("models")}>{s.setUp}</Button>
        </div>
      </div>
    );
  }
  return (
    <>
      {running && (
        <div className="settings-card">
          <div className="setting">
            <Progress
              title={s.testing(running.model)}
              done={running.scorecard.cases}
              total={running.total}
            />
          </div>
        </div>
      )}
      {/* Hidden and not removed, so that the choices are still there for the next run. */}
      <div hidden={Boolean(running)}>
        <Choices providers={providers} />
      </div>
    </>
  );
}
