import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../components/Button";
import { toastFailure } from "../components/toasts";
import { downloaded, megabytes } from "../i18n/amounts";
import { common } from "../i18n/common";
import type { SearchModel } from "../ipc/bindings";
import { call } from "../ipc/call";
import { useStore } from "../lib/store";
import { download } from "../models/download";
import { inOrder } from "../settings/preferences";
import { s } from "./strings";

async function start(): Promise<void> {
  // A source that was typed just now is still being saved.
  await inOrder(async () => download.set(null));
  await call("download_search_model", {});
}

export function DownloadButton({ model }: { model: SearchModel }): ReactNode {
  return (
    <Button icon={Download} onClick={() => start().catch(toastFailure)}>
      {s.download(megabytes(model.size))}
    </Button>
  );
}

export function DownloadProgress({ model: { name, size } }: { model: SearchModel }): ReactNode {
  const latest = useStore(download);
  const completed = latest?.model === name ? latest.completed : 0;
  return (
    <div className="inline grow">
      <div className="grow">
        <p className="muted small">
          {s.downloading} · {downloaded(completed, size)}
        </p>
        <progress aria-label={s.downloading} value={completed} max={size} />
      </div>
      <Button onClick={() => call("cancel_search_model_download", {}).catch(toastFailure)}>
        {common.cancel}
      </Button>
    </div>
  );
}
