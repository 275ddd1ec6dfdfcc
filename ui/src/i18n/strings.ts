import type { Text } from "../ipc/bindings";
import { language } from "./environment";

type Pair = [english: string, chinese: string];
type Entry = Pair | ((...values: never[]) => Pair);
type Translated<Table> = {
  readonly [Key in keyof Table]: Table[Key] extends (...values: infer Values) => Pair
    ? (...values: Values) => string
    : string;
};

function pick([en, zh]: Pair): string {
  return say({ en, zh });
}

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
  return translated as Translated<Table>;
}

/** A sentence from the core, in the current language. */
export function say(text: Text): string {
  return text[language.get()];
}

export function number(count: number): string {
  return count.toLocaleString("en");
}

/** For the English half of a pair: "1 task", "2 tasks". */
export function plural(count: number, noun: string): string {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}
