import { useMutation } from "@tanstack/react-query";
import { Download, Laptop } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../components/Button";
import { FailureNotice } from "../components/States";
import { downloaded } from "../i18n/amounts";
import type { LocalModels } from "../ipc/bindings";
import { call } from "../ipc/call";
import { refresh } from "../ipc/queries";
import { useStore } from "../lib/store";
import { download } from "./download";
import { s } from "./strings";

/** Says that Ollama is running, and offers to pull a model if it has none that can use tools. */
export function LocalNotice({
  local,
  onPulled,
}: {
  local: LocalModels;
  onPulled: (model: string) => void;
}): ReactNode {
  const model = local.suggested;
  const progress = useStore(download);
  const pulling = useMutation({
    async mutationFn(): Promise<void> {
      download.set(null);
      await call("pull_local_model", { model });
      await refresh("local_models");
      onPulled(model);
    },
  });
  const usable = local.models.some(({ tools }) => tools);
  if (pulling.error) return <FailureNotice failure={pulling.error} onRetry={pulling.mutate} />;
  return (
    <div className="notice">
      <Laptop />
      <div className="grow">
        <p>
          {s.ollamaRunning} {!usable && s.ollamaNoTools}
        </p>
        {pulling.isPending && (
          <>
            <progress
              aria-label={s.pulling(model)}
              max={progress?.total || 1}
              value={progress?.completed ?? 0}
            />
            <p className="muted small">
              {progress ? downloaded(progress.completed, progress.total) : s.pulling(model)}
            </p>
          </>
        )}
        {!usable && !pulling.isPending && (
          <div className="wrap">
            <Button icon={Download} onClick={() => pulling.mutate()}>
              {s.pull(model)}
            </Button>
          </div>
        )}
      </div>
    </div>
  );
}
