import type { ReactNode } from "react";

interface Props {
  className: string;
  onSubmit: () => unknown;
  children: ReactNode;
}

/** Fields that Enter submits, without leaving the page. */
export function Form({ onSubmit, ...rest }: Props): ReactNode {
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
      {...rest}
    />
  );
}
