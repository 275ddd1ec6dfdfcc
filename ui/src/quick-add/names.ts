import { useEffect, useState } from "react";
import type { Overview } from "../ipc/bindings";
import { call } from "../ipc/call";

const MOST_OFFERED = 4;
const UNFINISHED = /(?<![A-Za-z0-9])([#＃@＠])([^\s#＃@＠"]*)$/;

interface Completion {
  label: string;
  /** The whole line, with the name finished. */
  line: string;
}

type Known = Pick<Overview, "projects" | "tags">;

/** The projects or tags that the line's last word may be the beginning of. */
export function completionsOf(text: string, { projects, tags }: Known): Completion[] {
  const found = UNFINISHED.exec(text);
  if (!found) return [];
  const sign = found[1]?.normalize("NFKC");
  const typed = found[2]?.toLowerCase() ?? "";
  const rows = sign === "#" ? projects.filter(({ archived }) => !archived) : tags;
  const names = rows.map(({ name }) => name).filter((name) => name.toLowerCase().startsWith(typed));
  if (names.every((name) => name.toLowerCase() === typed)) return [];
  return names.slice(0, MOST_OFFERED).map((name) => {
    const written = /^\p{L}[\p{L}\p{N}]*$/u.test(name) ? name : `"${name}"`;
    return { label: sign + name, line: `${text.slice(0, found.index)}${sign}${written} ` };
  });
}

/** The names are fetched as each one is begun, since the quick-add window keeps no cache. */
export function useCompletions(text: string): Completion[] {
  const [known, setKnown] = useState<Known>({ projects: [], tags: [] });
  const naming = UNFINISHED.test(text);
  useEffect(() => {
    if (naming) call("overview", {}).then(setKnown, () => null);
  }, [naming]);
  return completionsOf(text, known);
}
