import { useEffect, useState } from "react";
import { language } from "../i18n/environment";
import { call } from "../ipc/call";
import { cached } from "../ipc/queries";

export interface Completion {
  /** Replaces the word being typed. */
  text: string;
  /** What people call it, where that is not its text. */
  title?: string | null;
  /** What may follow it. */
  hint?: string;
  detail?: string;
}

/** Offers ways to finish the last word of a message. `before` is the text that precedes it. */
type Source = (word: string, before: string) => Completion[] | Promise<Completion[]>;

const MOST_SHOWN = 50;

function named(word: string, sign: string, rows: { name: string }[] = []): Completion[] {
  if (!word.startsWith(sign)) return [];
  return rows
    .map(({ name }) => ({ text: sign + name }))
    .filter(({ text }) => text.toLowerCase().startsWith(word.toLowerCase()));
}

export function isChinese(text: string): boolean {
  return /\p{Script=Han}/u.test(text);
}

/** What may follow a command, unless the command is in Chinese and the hint is not. */
export function hintFor(command: string, hint: string | null): string {
  return hint && (isChinese(hint) || !isChinese(command)) ? hint : "";
}

/** A skill with a name in each language is listed once, by the name in the user's. */
export function withoutTranslations(found: Completion[]): Completion[] {
  const isOwn = ({ text }: Completion): boolean => isChinese(text) === (language.get() === "zh");
  const named = new Set(found.filter(isOwn).map(({ detail }) => detail));
  return found.filter((one) => isOwn(one) || !one.detail || !named.has(one.detail));
}

/** Skills and servers' prompts, which begin a message, and servers' resources, which go anywhere. */
async function plugged(word: string, before: string): Promise<Completion[]> {
  if (!word.startsWith("@") && !(word.startsWith("/") && !before.trim())) return [];
  const [sign, typed] = [word.charAt(0), word.slice(1).toLowerCase()];
  const place = ({ text }: Completion): number => text.toLowerCase().indexOf(typed);
  // Without the list there is only less to offer.
  const all = (await call("completions", {}).catch(() => []))
    .filter(({ text }) => text.startsWith(sign))
    .map(({ text, title, hint, description }) => ({
      text,
      title,
      hint: hintFor(text, hint),
      detail: description,
    }));
  if (!typed) return withoutTranslations(all);
  const byCommand = all.filter((one) => place(one) >= 0).sort((a, b) => place(a) - place(b));
  const byTitle = all.filter(
    ({ title }) =>
      title?.toLowerCase().includes(typed) && !byCommand.some((one) => one.title === title),
  );
  return [...byCommand, ...withoutTranslations(byTitle)];
}

const SOURCES: Source[] = [
  (word) =>
    named(
      word,
      "#",
      cached("overview", {})?.projects.filter((project) => !project.archived),
    ),
  (word) => named(word, "@", cached("overview", {})?.tags),
  plugged,
];

function split(text: string): [word: string, before: string] {
  const word = text.split(/\s/).at(-1) ?? "";
  return [word, text.slice(0, text.length - word.length)];
}

export function complete(text: string, completion: Completion): string {
  return `${split(text)[1]}${completion.text} `;
}

export function useCompletions(text: string): Completion[] {
  const [found, setFound] = useState<{ text: string; completions: Completion[] }>();
  useEffect(() => {
    const [word, before] = split(text);
    let current = true;
    void Promise.all(SOURCES.map((source) => source(word, before))).then((lists) => {
      const all = lists.flat();
      // Once the word is whole, Enter must send it.
      const open = all.length > 0 && all.every((completion) => completion.text !== word);
      if (current && open) setFound({ text, completions: all.slice(0, MOST_SHOWN) });
    });
    return () => {
      current = false;
    };
  }, [text]);
  return found?.text === text ? found.completions : [];
}
