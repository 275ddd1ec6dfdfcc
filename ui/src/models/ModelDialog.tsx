import { type ReactNode, useState } from "react";
import { Button } from "../components/Button";
import { closeOverlay } from "../components/Dialog";
import { Field, Select } from "../components/Fields";
import { FormDialog } from "../components/FormDialog";
import { common } from "../i18n/common";
import type { ModelChoice, SavedProvider } from "../ipc/bindings";
import { ModelField } from "./ModelField";
import { draftOf } from "./ProviderForm";
import { s } from "./strings";

interface Props {
  title: string;
  providers: SavedProvider[];
  onChoose: (model: ModelChoice) => void;
}

/** Picks any model of a saved provider. */
export default function ModelDialog({ title, providers, onChoose }: Props): ReactNode {
  const [provider, setProvider] = useState(providers[0]);
  if (!provider) return null;
  const model = provider.model.trim();
  return (
    <FormDialog
      title={title}
      footer={
        <>
          <Button onClick={closeOverlay}>{common.cancel}</Button>
          <Button type="submit" look="primary" disabled={!model}>
            {s.use}
          </Button>
        </>
      }
      onSubmit={() => {
        closeOverlay();
        onChoose({ provider: provider.id, model });
      }}
    >
      <Field label={s.provider}>
        {(id) => (
          <Select
            id={id}
            value={provider.id}
            options={providers.map(({ id, name }) => [id, name])}
            onChange={(chosen) => setProvider(providers.find(({ id }) => id === chosen))}
          />
        )}
      </Field>
      <ModelField
        key={provider.id}
        draft={draftOf(provider)}
        onChange={(model) => setProvider({ ...provider, model })}
      />
    </FormDialog>
  );
}
