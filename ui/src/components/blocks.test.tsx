import { renderToStaticMarkup } from "react-dom/server";
import ReactMarkdown from "react-markdown";
import remarkGfm from "remark-gfm";
import { expect, test } from "vitest";
import { blocksOf } from "./blocks";

const PIECES = [
  "A paragraph with **bold** and `code`.",
  "## 标题",
  "- one\n\n- two\n  - inner\n\n  more of two",
  "1. first\n\n2. second\n   ```sh\n   ls\n\n   pwd\n   ```",
  "- ```\n  in a list\n\n  ```",
  "- left open\n  ```\n  code",
  "```js\nconst a = 1;\n\nconst b = 2;\n```",
  "````\n```\n\ninner\n```\n````",
  "~~~\nnever closed",
  "```inline``` code",
  "> quoted\n> ```\n> code\n\n> again",
  "| a | b |\n|---|---|\n| 1 | 2 |",
  "    indented\n\n    code",
  "See [the site][r] and a note.[^n]",
  "[r]: https://example.invalid\n\n[^n]: The note.",
  "<!-- a\n\ncomment -->",
];

function html(text: string): string {
  return renderToStaticMarkup(<ReactMarkdown remarkPlugins={[remarkGfm]}>{text}</ReactMarkdown>);
}

test.each(PIECES)("the blocks read as the whole does, after %j", (first) => {
  for (const second of PIECES) {
    const text = `${first}\n\n${second}\n\n${first}`;
    expect(blocksOf(text).map(html).join("\n"), text).toBe(html(text));
  }
});

test("an ordinary reply is cut between its blocks, and not inside code or a list", () => {
  expect(blocksOf("# Plan\n\nSteps:\n\n1. a\n\n2. b\n\n```\nx\n\ny\n```\n\nDone")).toEqual([
    "# Plan\n",
    "Steps:\n\n1. a\n\n2. b\n",
    "```\nx\n\ny\n```\n",
    "Done",
  ]);
});
