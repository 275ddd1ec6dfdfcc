import type { ReactNode } from "react";
import { toastFailure } from "../components/toasts";
import type { Memory } from "../ipc/bindings";
import { call } from "../ipc/call";
import { s } from "./strings";

/** The memories that one took the place of, each with the way back. */
export function Replaced({ memory }: { memory: Memory }): ReactNode {
  return memory.replaced.map(({ id, text }) => (
    <p key={id} className="muted small prose">
      {s.replaced} <del>{text}</del>{" "}
      <button
        type="button"
        className="link"
        aria-label={s.bringBackNamed(text)}
        onClick={() => call("restore_memory", { id }).catch(toastFailure)}
      >
        {s.bringBack}
      </button>
    </p>
  ));
}
