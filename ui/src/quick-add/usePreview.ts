import { useEffect, useState } from "react";
import type { QuickAddLine, QuickAddPreview } from "../ipc/bindings";
import { call } from "../ipc/call";

/** What a line would add. The last answer stays until the next comes, so nothing flickers. */
export function usePreview(line: QuickAddLine): QuickAddPreview | null {
  const [preview, setPreview] = useState<QuickAddPreview | null>(null);
  useEffect(() => {
    if (!line.text.trim()) {
      setPreview(null);
      return;
    }
    let current = true;
    call("preview_quick_add", { line })
      // Adding the line reports the same failure, where the user is looking for it.
      .catch(() => null)
      .then((next) => current && setPreview(next));
    return () => {
      current = false;
    };
  }, [line]);
  return preview;
}
