import type { ReactNode } from "react";
import { useOneAtATime } from "./useOneAtATime";

interface Props {
  className: string;
  onSubmit: () => unknown;
  children: ReactNode;
}

/** Fields that Enter submits, without leaving the page. */
export function Form({ onSubmit, ...rest }: Props): ReactNode {
  const once = useOneAtATime();
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        once(onSubmit);
      }}
      {...rest}
    />
  );
}
