const FENCE = /^([ >]*(?:(?:[-+*]|\d+[.)]) +)?)(`{3,}|~{3,})(.*)/;
/** A line that may carry on a list or an indented block, even after a blank line. */
const CONTINUATION = /^(\s|[-+*](\s|$)|\d+([.)](\s|$)|$))/;
/** Definitions of links and footnotes reach the whole text, and HTML may span blank lines. */
const FAR_REACHING = /^[\s>*+\d.)-]*(\[.*\]:|<)/;

/**
 * Cuts Markdown into parts that each read the same alone, so that only the last is parsed again as
 * a reply grows. Where that is in doubt, the text stays whole.
 */
export function blocksOf(text: string): string[] {
  const blocks: string[][] = [[]];
  let fence: { marks: string; indent: string } | null = null;
  let afterBlank = false;
  for (const line of text.split("\n")) {
    const blank = /^[ \t]*$/.test(line);
    const [, lead = "", marks, rest = ""] = FENCE.exec(line) ?? [];
    if (fence) {
      if (!blank && !line.startsWith(fence.indent)) return [text];
      const closes = /^ {0,3}$/.test(lead.slice(fence.indent.length)) && !rest.trim();
      if (closes && marks?.startsWith(fence.marks)) fence = null;
    } else {
      if (FAR_REACHING.test(line)) return [text];
      if (afterBlank && !blank && !CONTINUATION.test(line)) blocks.push([]);
      if (marks && !lead.includes(">") && !(marks.includes("`") && rest.includes("`")))
        fence = { marks, indent: " ".repeat(lead.length) };
    }
    afterBlank = blank;
    blocks.at(-1)?.push(line);
  }
  return blocks.map((lines) => lines.join("\n"));
}
