import { literally } from "../lib/patterns";

const LEAD = 24;

/** A passage on one line, split around the first of the query's words that it holds. */
export function excerpt(
  passage: string,
  query: string,
): [before: string, found: string, after: string] {
  const text = passage.replace(/[»«\s]+/g, " ").trim();
  const words = [query.trim(), ...query.split(/\s+/).sort((a, b) => b.length - a.length)].filter(
    Boolean,
  );
  const match = words.map((word) => new RegExp(literally(word), "i").exec(text)).find(Boolean);
  if (!match) return [text, "", ""];
  const before = [...text.slice(0, match.index)];
  const lead = (before.length > LEAD ? "…" : "") + before.slice(-LEAD).join("");
  return [lead, match[0], text.slice(match.index + match[0].length)];
}
