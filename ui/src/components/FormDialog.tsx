import type { ComponentProps, ReactNode } from "react";
import { common } from "../i18n/common";
import { Button } from "./Button";
import { closeOverlay, Dialog } from "./Dialog";
import { Form } from "./Form";

interface Props extends ComponentProps<typeof Dialog> {
  /** Stays in view, with any `outcome` above it, while the fields scroll. */
  footer: ReactNode;
  outcome?: ReactNode;
  onSubmit: () => unknown;
}

export function FormDialog({ footer, outcome, onSubmit, children, ...dialog }: Props): ReactNode {
  return (
    <Dialog {...dialog}>
      <Form className="stack dialog-form" onSubmit={onSubmit}>
        <div className="stack dialog-fields">{children}</div>
        {outcome}
        <footer>{footer}</footer>
      </Form>
    </Dialog>
  );
}

/** The usual footer. */
export function SaveButtons({
  label = common.save,
  ...state
}: {
  label?: string;
  disabled: boolean;
  busy?: boolean;
}): ReactNode {
  return (
    <>
      <Button onClick={closeOverlay}>{common.cancel}</Button>
      <Button type="submit" look="primary" {...state}>
        {label}
      </Button>
    </>
  );
}
