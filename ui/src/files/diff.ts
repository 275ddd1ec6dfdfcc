interface DiffLine {
  kind: "added" | "removed" | "same";
  /** In the new file, or in the old one if it is removed. */
  number: number;
  text: string;
  /** Whether lines that are left out lie between it and the one before. */
  afterGap: boolean;
}

const HUNK = /^@@ -(\d+)(?:,\d+)? \+(\d+)(?:,\d+)? @@/;
const KINDS: Record<string, DiffLine["kind"]> = { "+": "added", "-": "removed", " ": "same" };

/** The lines of a unified diff's hunks. */
export function readDiff(diff: string): DiffLine[] {
  const lines: DiffLine[] = [];
  let [before, after, afterGap] = [1, 1, false];
  for (const line of diff.split(/\r?\n/)) {
    const hunk = HUNK.exec(line);
    if (hunk) [before, after, afterGap] = [Number(hunk[1]), Number(hunk[2]), lines.length > 0];
    const kind = KINDS[line.charAt(0)];
    if (!kind) continue;
    lines.push({
      kind,
      number: kind === "removed" ? before : after,
      text: line.slice(1),
      afterGap,
    });
    if (kind !== "added") before++;
    if (kind !== "removed") after++;
    afterGap = false;
  }
  return lines;
}
