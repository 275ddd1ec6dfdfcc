import type { ReactNode } from "react";
import { Button } from "../components/Button";
import { askToDelete } from "../components/prompts";
import { FailureNotice, Pending } from "../components/States";
import { common } from "../i18n/common";
import type { SearchModel } from "../ipc/bindings";
import { call } from "../ipc/call";
import { useCall } from "../ipc/queries";
import { Group, Setting } from "../settings/Setting";
import { DownloadButton, DownloadProgress } from "./Download";
import { s } from "./strings";

const INDEXING_MS = 2000;

function askToRemove(): void {
  askToDelete(s.removeTitle, s.removeBody, () => call("remove_search_model", {}), common.remove);
}

function Rows({ model }: { model: SearchModel }): ReactNode {
  const { name, state, pending, folder } = model;
  if (state === "downloading")
    return (
      <div className="setting">
        <DownloadProgress model={model} />
      </div>
    );
  if (state === "ready") {
    return (
      <>
        <Setting unlisted label={name} hint={pending > 0 ? s.indexing(pending) : s.ready}>
          {() => <Button onClick={askToRemove}>{common.remove}…</Button>}
        </Setting>
        <Setting unlisted label={s.keptIn}>
          {() => <code>{folder}</code>}
        </Setting>
      </>
    );
  }
  return (
    <Setting unlisted label={name} hint={s.byKeywords}>
      {() => <DownloadButton model={model} />}
    </Setting>
  );
}

export function SearchModelSettings(): ReactNode {
  const request = useCall(
    "search_model",
    {},
    {
      refetchInterval: ({ state: { data } }) =>
        data?.state === "ready" && data.pending > 0 && INDEXING_MS,
    },
  );
  const model = request.data;
  if (!model) return <Pending query={request} />;
  return (
    <Group title={s.model} hint={s.modelHint}>
      <div className="settings-card">
        <Rows model={model} />
      </div>
      {model.problem && <FailureNotice failure={model.problem} />}
    </Group>
  );
}
