import type { TaskLink } from "../ipc/bindings";
import { literally } from "../lib/patterns";

interface Node {
  type: string;
  value?: string;
  url?: string;
  children?: Node[];
}

function patternOf(title: string): string {
  const escaped = literally(title);
  // "Tax" must not match inside "syntax"; Chinese has no spaces to look for.
  return `${/^\w/.test(title) ? "\\b" : ""}${escaped}${/\w$/.test(title) ? "\\b" : ""}`;
}

/** A remark plugin that turns the titles of some tasks into `task:` links. */
export function linkTitles(tasks: TaskLink[]): (tree: Node) => void {
  const named = tasks.filter((task) => task.title.length > 1);
  const ids = new Map(named.map((task) => [task.title.toLowerCase(), task.id]));
  const longestFirst = [...ids.keys()].sort((a, b) => b.length - a.length);
  const pattern = new RegExp(`(${longestFirst.map(patternOf).join("|")})`, "i");

  function split(value: string): Node[] {
    return value.split(pattern).map((part, index) => {
      const text = { type: "text", value: part };
      return index % 2
        ? { type: "link", url: `task:${ids.get(part.toLowerCase())}`, children: [text] }
        : text;
    });
  }

  function visit(node: Node): void {
    if (!node.children || node.type.startsWith("link")) return;
    node.children.forEach(visit);
    node.children = node.children.flatMap((child) =>
      child.type === "text" ? split(child.value ?? "") : child,
    );
  }

  return (tree) => {
    if (ids.size > 0) visit(tree);
  };
}
