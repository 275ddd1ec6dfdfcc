import type { Text } from "../ipc/bindings";
import { language } from "./environment";
import { restyleDates, restyleSchedule } from "./restyle";

type Pair = [english: string, chinese: string];
type Entry = Pair | ((...values: never[]) => Pair);
type Translated<Table> = {
  readonly [Key in keyof Table]: Table[Key] extends (...values: infer Values) => Pair
    ? (...values: Values) => string
    : string;
};

function pick([en, zh]: Pair): string {
  return language.get() === "zh" ? zh : en;
}

const sources = new WeakMap<object, Record<string, Entry>>();

/** A table of sentences in both languages, each of which reads as the current language's. */
export function strings<Table extends Record<string, Entry>>(table: Table): Translated<Table> {
  const translated = {};
  for (const [key, entry] of Object.entries(table)) {
    Object.defineProperty(translated, key, {
      enumerable: true,
      get: () =>
        Array.isArray(entry) ? pick(entry) : (...values: never[]) => pick(entry(...values)),
    });
  }
  sources.set(translated, table);
  return translated as Translated<Table>;
}

/** One sentence of a table, in both languages. */
export function inBothLanguages<Key extends string>(
  table: Record<NoInfer<Key>, string>,
  key: Key,
): Text {
  const entry = sources.get(table)?.[key];
  if (!Array.isArray(entry)) throw new Error(`${key} is not a sentence of this table`);
  const [en, zh] = entry;
  return { en, zh };
}

/** A sentence from the core, in the current language and with its dates as the window writes them. */
export function say(text: Text): string {
  const words = text[language.get()];
  // Words that are the same in both languages are not the core's own.
  return text.en === text.zh ? words : restyleDates(words);
}

/** The same for a repeat, a reminder or a routine's schedule. */
export function saySchedule(text: Text): string {
  return restyleSchedule(text[language.get()]);
}

export function number(count: number): string {
  return count.toLocaleString("en");
}

/** For the English half of a pair: "1 task", "2 tasks". */
export function plural(count: number, noun: string): string {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}
