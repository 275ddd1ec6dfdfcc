import { useMutation } from "@tanstack/react-query";
import { CircleCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import { newChatModel } from "../chat/state";
import { Button } from "../components/Button";
import { Checkbox, Field, Select, TextField } from "../components/Fields";
import { Form } from "../components/Form";
import { FailureNotice } from "../components/States";
import { toastFailure } from "../components/toasts";
import { common } from "../i18n/common";
import type { LocalModels, Preset, ProviderDraft, SavedProvider } from "../ipc/bindings";
import { call, shell } from "../ipc/call";
import { useCall } from "../ipc/queries";
import { numberProblem, readNumber } from "../lib/numbers";
import { LocalNotice } from "./LocalNotice";
import { ModelField } from "./ModelField";
import { s } from "./strings";
import { WINDOW_BOUNDS } from "./window";

const OLLAMA = "ollama";
const CUSTOM = "custom";

function nameOf({ id, name }: Preset): string {
  return { [CUSTOM]: s.custom, "custom-responses": s.customResponses }[id] ?? name;
}

function toolModels(local: LocalModels | null | undefined): string[] {
  return local?.models.filter(({ tools }) => tools).map(({ name }) => name) ?? [];
}

function freshDraft(
  preset: Preset | undefined,
  local: LocalModels | null | undefined,
): ProviderDraft {
  if (preset?.id === OLLAMA && local)
    return { preset: OLLAMA, base_url: local.base_url, model: toolModels(local)[0] ?? "" };
  return {
    preset: preset?.id ?? CUSTOM,
    base_url: preset?.base_url ?? "",
    model: preset?.suggested_model ?? "",
  };
}

export function draftOf({
  id,
  name,
  preset,
  base_url,
  model,
  window,
  local,
  small,
}: SavedProvider): ProviderDraft {
  return {
    id,
    name,
    preset,
    base_url,
    model,
    local,
    window: window ?? undefined,
    small: small ?? undefined,
  };
}

interface Props {
  presets: Preset[];
  editing?: SavedProvider;
  /** The button that leaves without saving. */
  leave: ReactNode;
  onEdited?: () => void;
  onSaved: () => unknown;
}

/** Connects a provider. Nothing is sent to one until the user lists its models or tests it. */
export function ProviderForm({ presets, editing, leave, onEdited, onSaved }: Props): ReactNode {
  const local = useCall(
    "local_models",
    {},
    { gcTime: 0, enabled: !editing || editing.preset === OLLAMA },
  ).data;
  const [touched, setTouched] = useState(editing && draftOf(editing));
  const [tokens, setTokens] = useState(String(editing?.window ?? ""));
  const tokensProblem = tokens && numberProblem(tokens, WINDOW_BOUNDS);
  const draft: ProviderDraft = {
    ...(touched ??
      freshDraft(
        presets.find(({ id }) => (local ? id === OLLAMA : id !== CUSTOM)),
        local,
      )),
    window: tokens && !tokensProblem ? readNumber(tokens) : undefined,
  };
  const preset = presets.find(({ id }) => id === draft.preset);
  const testing = useMutation({ mutationFn: () => call("test_provider", { draft }) });
  const saving = useMutation({
    mutationFn: (this_run_only: boolean) =>
      call("save_provider", { draft: { ...draft, this_run_only } }),
    onSuccess(id) {
      // A chat that has not begun follows the edit, as the stored ones do.
      const planned = newChatModel.get();
      if (planned?.provider === id && planned.model === editing?.model)
        newChatModel.set({ provider: id, model: draft.model.trim() });
      return onSaved();
    },
  });

  function replace(next: ProviderDraft): void {
    setTouched(next);
    onEdited?.();
    testing.reset();
    saving.reset();
  }
  const change = (fields: Partial<ProviderDraft>): void => replace({ ...draft, ...fields });

  const { key_url: keyUrl, china_base_url: chinaUrl, needs_key: needsKey } = preset ?? {};
  const hasKey = !needsKey || draft.key || editing;
  const ready = Boolean(draft.base_url.trim() && draft.model.trim() && hasKey && !tokensProblem);
  const isLocal = draft.preset === OLLAMA && local;
  const isCustom = preset?.base_url === "";
  const failure = saving.error ?? testing.error;
  return (
    <Form className="stack provider-form" onSubmit={() => saving.mutate(false)}>
      <div className="field-pair">
        {editing ? (
          <TextField
            label={s.name}
            value={draft.name ?? ""}
            onChange={(name) => change({ name })}
          />
        ) : (
          <Field label={s.provider}>
            {(id) => (
              <Select
                id={id}
                value={draft.preset}
                options={presets.map((preset) => [preset.id, nameOf(preset)])}
                onChange={(chosen) =>
                  replace(
                    freshDraft(
                      presets.find(({ id }) => id === chosen),
                      local,
                    ),
                  )
                }
              />
            )}
          </Field>
        )}
        <TextField
          label={s.address}
          placeholder="https://example.com/v1"
          value={draft.base_url}
          onChange={(base_url) => change({ base_url, local: false })}
        />
      </div>
      {isCustom && !editing && (
        <TextField
          label={s.name}
          placeholder={s.namePlaceholder}
          value={draft.name ?? ""}
          onChange={(name) => change({ name })}
        />
      )}
      {preset && chinaUrl && (
        <Checkbox
          label={s.china}
          on={draft.base_url === chinaUrl}
          onChange={(on) => change({ base_url: on ? chinaUrl : preset.base_url })}
        />
      )}
      {isLocal ? (
        <LocalNotice
          local={local}
          onPulled={(model) =>
            setTouched((latest = draft) =>
              latest.preset === OLLAMA ? { ...latest, model } : latest,
            )
          }
        />
      ) : (
        <Field
          label={s.key}
          hint={
            <>
              {s.keyHint}{" "}
              {keyUrl && (
                <button
                  type="button"
                  className="link"
                  onClick={() => shell.openLink(keyUrl).catch(toastFailure)}
                >
                  {s.getKey}
                </button>
              )}
            </>
          }
        >
          {(id) => (
            <input
              id={id}
              className="input"
              type="password"
              autoComplete="off"
              value={draft.key ?? ""}
              placeholder={
                editing?.key === "keychain"
                  ? s.keyStored
                  : needsKey
                    ? s.keyPlaceholder
                    : s.keyOptional
              }
              onChange={(event) => change({ key: event.target.value.trim() || undefined })}
            />
          )}
        </Field>
      )}
      <ModelField
        key={`${draft.preset} ${draft.base_url}`}
        draft={draft}
        known={isLocal ? toolModels(local) : []}
        onChange={(model) => change({ model })}
      />
      <details
        className="more-options"
        open={Boolean(editing?.window || editing?.local || editing?.small != null)}
      >
        <summary>{common.moreOptions}</summary>
        <div className="stack">
          {!needsKey && (
            <Checkbox
              label={s.local}
              hint={s.localHint}
              on={draft.local ?? false}
              onChange={(local) => change({ local })}
            />
          )}
          <Field label={s.small} hint={s.smallHint}>
            {(id) => (
              <Select
                id={id}
                value={draft.small === undefined ? "automatic" : draft.small ? "yes" : "no"}
                options={[
                  ["automatic", s.smallAutomatic],
                  ["yes", s.smallYes],
                  ["no", s.smallNo],
                ]}
                onChange={(small) =>
                  change({ small: small === "automatic" ? undefined : small === "yes" })
                }
              />
            )}
          </Field>
          <TextField
            label={s.window}
            hint={s.windowHint}
            problem={tokensProblem}
            inputMode="numeric"
            placeholder={s.windowPlaceholder}
            value={tokens}
            onChange={setTokens}
          />
        </div>
      </details>
      {failure && (
        <FailureNotice failure={failure}>
          {saving.error?.code === "keychain_unavailable" && (
            <Button onClick={() => saving.mutate(true)}>{s.thisRunOnly}</Button>
          )}
        </FailureNotice>
      )}
      {testing.isSuccess && !failure && (
        <p className="notice" role="status">
          <CircleCheck />
          {s.works}
        </p>
      )}
      <div className="inline">
        {leave}
        <span className="grow" />
        <Button
          disabled={!ready}
          busy={testing.isPending}
          onClick={() => {
            saving.reset();
            testing.mutate();
          }}
        >
          {s.test}
        </Button>
        <Button type="submit" look="primary" disabled={!ready} busy={saving.isPending}>
          {common.save}
        </Button>
      </div>
    </Form>
  );
}
