import { memo, type ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkCjkFriendly from "remark-cjk-friendly/parseOnly";
import remarkCjkStrikethrough from "remark-cjk-friendly-gfm-strikethrough/parseOnly";
import remarkGfm from "remark-gfm";
import { openScreen } from "../app/openScreen";
import { common } from "../i18n/common";
import type { TaskLink } from "../ipc/bindings";
import { shell } from "../ipc/call";
import { openTask } from "../tasks/reveal";
import { blocksOf } from "./blocks";
import { linkTitles } from "./linkTitles";
import { toastFailure } from "./toasts";
import "./markdown.css";

/** A link with no `href`, so that no click, drag or context menu can make the page load it. */
function Link({ target = "", children }: { target?: string; children: ReactNode }): ReactNode {
  const task = /^task:(\d+)$/.exec(target)?.[1];
  const screen = /^screen:([a-z\d/-]+)$/.exec(target)?.[1];
  if (!task && !screen && !/^(https?:|mailto:|file:\/\/\/)/i.test(target)) return children;
  function open(): void {
    if (task) void openTask(task);
    else if (screen) openScreen(screen);
    else shell.openLink(target).catch(toastFailure);
  }
  return (
    // biome-ignore lint/a11y/useSemanticElements: a real anchor could navigate the app's window
    <span
      role="link"
      tabIndex={0}
      className="link"
      title={task || screen ? undefined : target}
      onClick={open}
      onKeyDown={(event) => event.key === "Enter" && open()}
    >
      {children}
    </span>
  );
}

const COMPONENTS: Components = {
  a: ({ href, children }) => <Link target={href}>{children}</Link>,
  img: ({ src, alt }) => <Link target={src}>{alt || src}</Link>,
  input: ({ checked }) => (
    <input type="checkbox" disabled checked={checked} aria-label={common.done} />
  ),
  // biome-ignore-start lint/a11y/noNoninteractiveTabindex: WebKit cannot scroll these by keyboard otherwise
  pre: ({ children }) => <pre tabIndex={0}>{children}</pre>,
  table: ({ children }) => <table tabIndex={0}>{children}</table>,
  // biome-ignore-end lint/a11y/noNoninteractiveTabindex: as above
};

const Block = memo(
  function Block({ text, tasks }: { text: string; tasks: TaskLink[] }): ReactNode {
    return (
      <ReactMarkdown
        remarkPlugins={[remarkGfm, remarkCjkFriendly, remarkCjkStrikethrough, [linkTitles, tasks]]}
        components={COMPONENTS}
        urlTransform={(url) => url}
      >
        {text}
      </ReactMarkdown>
    );
  },
  (old, next) =>
    old.text === next.text &&
    old.tasks.length === next.tasks.length &&
    old.tasks.every((task, index) => task === next.tasks[index]),
);

/** A model's text. HTML in it stays text, and an image becomes a link to itself. */
export default function Markdown({
  text,
  tasks = [],
}: {
  text: string;
  tasks?: TaskLink[];
}): ReactNode {
  return (
    <div className="markdown">
      {blocksOf(text).map((block, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a reply only grows at its end
        <Block key={index} text={block} tasks={tasks} />
      ))}
    </div>
  );
}
