import { FolderOpen } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../components/Button";
import { toastFailure } from "../components/toasts";
import { useSavedText } from "../components/useSavedText";
import type { SearchModel } from "../ipc/bindings";
import { call, shell } from "../ipc/call";
import { useCall } from "../ipc/queries";
import { inOrder } from "../settings/preferences";
import { Group, Setting } from "../settings/Setting";
import { s } from "./strings";

function setSource(source: string): Promise<unknown> {
  return inOrder(() => call("set_search_model_source", { source }));
}

function Source({ model: { source, source_is_chosen } }: { model: SearchModel }): ReactNode {
  const field = useSavedText(source_is_chosen ? source : "", setSource);
  return (
    <Setting label={s.source} hint={s.sourceHint}>
      {(id) => (
        <div className="inline setting-wide">
          <input
            id={id}
            className="input"
            placeholder={source_is_chosen ? undefined : source}
            spellCheck={false}
            onKeyDown={(event) => event.key === "Enter" && field.onBlur()}
            {...field}
          />
          <IconButton
            icon={FolderOpen}
            label={s.chooseFolder}
            onClick={() =>
              shell.chooseFolder().then((path) => path && setSource(path), toastFailure)
            }
          />
        </div>
      )}
    </Setting>
  );
}

/** Where the built-in model and the search model are downloaded from. */
export function SourceCard(): ReactNode {
  const model = useCall("search_model", {}).data;
  if (!model) return null;
  return (
    <div className="settings-card">
      <Source model={model} />
    </div>
  );
}

export function SourceSettings(): ReactNode {
  return (
    <Group title={s.downloads}>
      <SourceCard />
    </Group>
  );
}
