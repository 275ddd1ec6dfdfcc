import { useMutation } from "@tanstack/react-query";
import { Download, FolderOpen, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { Button, IconButton } from "../../components/Button";
import { FailureNotice, Pending } from "../../components/States";
import { largeSize } from "../../i18n/amounts";
import type { BuiltInModel, ModelChoice } from "../../ipc/bindings";
import { call, shell } from "../../ipc/call";
import { Group } from "../../settings/Setting";
import { DefaultButton } from "../DefaultButton";
import {
  askToRemove,
  BUILT_IN,
  download,
  isUnderWay,
  isUnfinished,
  useBuiltInModels,
} from "./models";
import { sizesOf } from "./Offer";
import { Progress } from "./Progress";
import { s } from "./strings";

function Details({ model }: { model: BuiltInModel }): ReactNode {
  const { download, state, size, file } = model;
  return (
    <div className="muted small built-in-details">
      {size > 0 && <p>{state === "ready" ? s.onDisk(largeSize(size)) : sizesOf(model)}</p>}
      <p>{download ? `${download.publisher} · ${download.licence}` : file}</p>
    </div>
  );
}

interface RowProps {
  model: BuiltInModel;
  usual: ModelChoice | null;
  isRecommended: boolean;
  /** Whether any model is being got ready, since that is done one at a time. */
  busy: boolean;
}

function Row({ model, usual, isRecommended, busy }: RowProps): ReactNode {
  const { name, state } = model;
  const starting = useMutation({ mutationFn: download });
  const failure = starting.error ?? model.problem;
  const choice = { provider: BUILT_IN, model: name };
  return (
    <li className="setting" aria-label={name}>
      {isUnfinished(model) ? (
        <Progress model={model} />
      ) : (
        <div className="grow">
          <h3 className="wrap">
            <span className="clip">{name}</span>
            {isRecommended && state === "absent" && <span className="chip">{s.recommended}</span>}
          </h3>
          <Details model={model} />
        </div>
      )}
      {state === "absent" && (
        <Button
          look={isRecommended && !usual ? "primary" : undefined}
          icon={Download}
          busy={starting.isPending}
          disabled={busy}
          onClick={() => starting.mutate(model)}
        >
          {s.download}
        </Button>
      )}
      {state === "ready" && (
        <>
          <DefaultButton
            model={choice}
            isDefault={usual?.provider === BUILT_IN && usual.model === name}
          />
          <IconButton icon={Trash2} label={s.remove(name)} onClick={() => askToRemove(model)} />
        </>
      )}
      {failure && (
        <div className="setting-wide">
          <FailureNotice failure={failure} />
        </div>
      )}
    </li>
  );
}

export function BuiltInSettings({ usual }: { usual: ModelChoice | null }): ReactNode {
  const request = useBuiltInModels();
  const choosing = useMutation({
    async mutationFn(): Promise<void> {
      const file = await shell.chooseFile();
      if (file) await call("use_model_file", { file });
    },
  });
  const models = request.data;
  if (!models) return <Pending query={request} />;
  const busy = models.some(isUnderWay);
  return (
    <Group title={s.title} hint={s.about}>
      <ul className="settings-card" aria-label={s.models}>
        {models.map((model, place) => (
          <Row
            key={model.name}
            model={model}
            usual={usual}
            isRecommended={place === 0}
            busy={busy}
          />
        ))}
        <li className="setting" data-setting={s.ownModel}>
          <div className="grow">
            <h3>{s.ownModel}</h3>
            <p className="muted small">{s.ownModelHint}</p>
          </div>
          <Button
            icon={FolderOpen}
            busy={choosing.isPending}
            disabled={busy}
            onClick={() => choosing.mutate()}
          >
            {s.chooseFile}
          </Button>
        </li>
      </ul>
      {choosing.error && <FailureNotice failure={choosing.error} />}
    </Group>
  );
}
