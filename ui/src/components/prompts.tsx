import { useMutation } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { common } from "../i18n/common";
import { Button } from "./Button";
import { closeOverlay, Dialog, showOverlay } from "./Dialog";
import { FormDialog, SaveButtons } from "./FormDialog";
import { FailureNotice } from "./States";
import { toastFailure } from "./toasts";

interface NameRequest {
  title: string;
  label: string;
  initial?: string;
  /** If it fails, the dialog stays open and says why. */
  save: (name: string) => Promise<unknown>;
}

export function askName(request: NameRequest): void {
  showOverlay(<NameDialog {...request} />);
}

function NameDialog({ title, label, initial = "", save }: NameRequest): ReactNode {
  const [name, setName] = useState(initial);
  const saving = useMutation({ mutationFn: () => save(name.trim()), onSuccess: closeOverlay });
  return (
    <FormDialog
      title={title}
      outcome={saving.error && <FailureNotice failure={saving.error} />}
      onSubmit={saving.mutate}
      footer={<SaveButtons disabled={!name.trim() || saving.isPending} />}
    >
      <input
        className="input"
        aria-label={label}
        placeholder={label}
        value={name}
        onChange={(event) => setName(event.target.value)}
      />
    </FormDialog>
  );
}

/** Asks before something that Undo cannot take back. The last choice is the usual one. */
export function askChoice(
  title: string,
  body: string,
  choices: { label: string; run: () => void }[],
): void {
  showOverlay(
    <Dialog title={title}>
      <p className="muted">{body}</p>
      <footer>
        <Button onClick={closeOverlay}>{common.cancel}</Button>
        {choices.map(({ label, run }, index) => (
          <Button
            key={label}
            look={index === choices.length - 1 ? "primary" : undefined}
            onClick={() => {
              closeOverlay();
              run();
            }}
          >
            {label}
          </Button>
        ))}
      </footer>
    </Dialog>,
  );
}

/** Asks before deleting something for good. */
export function askToDelete(
  title: string,
  body: string,
  remove: () => Promise<unknown>,
  label = common.delete,
): void {
  askChoice(title, body, [{ label, run: () => remove().catch(toastFailure) }]);
}

interface DeleteProps {
  name: string;
  /** What is lost. */
  body: string;
  remove: () => Promise<unknown>;
}

/** The last of an opened entry's buttons. */
export function DeleteEntry({ name, body, remove }: DeleteProps): ReactNode {
  return (
    <Button
      look="quiet"
      icon={Trash2}
      onClick={() => askToDelete(common.askDelete(name), body, remove)}
    >
      {common.delete}…
    </Button>
  );
}
