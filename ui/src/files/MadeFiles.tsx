import type { ReactNode } from "react";
import type { FileLink, Outcome, Receipt } from "../ipc/bindings";
import { FileList } from "./FileList";
import { s } from "./strings";

/** Each file as it was last written, less those whose writing was undone. */
function standing(outcomes: Outcome[], { changes }: Receipt): FileLink[] {
  const files = new Map(outcomes.flatMap(({ files }) => files).map((file) => [file.path, file]));
  for (const { kind, id, undone } of changes) if (kind === "file" && undone) files.delete(id);
  return [...files.values()];
}

export function MadeFiles({
  outcomes,
  receipt,
}: {
  outcomes: Outcome[];
  receipt: Receipt;
}): ReactNode {
  const files = standing(outcomes, receipt);
  return files.length > 0 && <FileList label={s.made} files={files} />;
}
