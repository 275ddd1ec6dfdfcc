import type { Phrase } from "../ipc/bindings";

interface Piece {
  start: number;
  text: string;
  phrase?: Phrase;
}

/** Cuts a line at its phrases. Those read from an older version of the line are ignored. */
export function piecesOf(text: string, phrases: Phrase[]): Piece[] {
  const pieces: Piece[] = [];
  let start = 0;
  for (const phrase of [...phrases].sort((a, b) => a.start - b.start)) {
    if (phrase.start < start || text.slice(phrase.start, phrase.end) !== phrase.text) continue;
    pieces.push(
      { start, text: text.slice(start, phrase.start) },
      { start: phrase.start, text: phrase.text, phrase },
    );
    start = phrase.end;
  }
  return [...pieces, { start, text: text.slice(start) }].filter((piece) => piece.text !== "");
}

/** The lines of pasted text, without their bullets, numbers or empty boxes. */
export function linesOf(pasted: string): string[] {
  return pasted
    .split(/[\r\n]+/)
    .map((line) => line.replace(/^\s*(?:[-*+•]\s+|\d+[.)]\s+|\d+、)?(?:\[ \]\s+)?/, "").trim())
    .filter(Boolean);
}
