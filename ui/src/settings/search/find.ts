import type { LucideIcon } from "lucide-react";
import { arriving } from "../../app/layout";
import { inBothLanguages, say } from "../../i18n/strings";
import type { Text } from "../../ipc/bindings";
import { showSetting, showSettings } from "../actions";
import { type Section, sections } from "../sections";
import { s, sectionNames } from "../strings";
import { catalogue } from "./catalogue";

const MOST_FOUND = 6;
/** People often begin with what they want to do to a setting, as in "change the language". */
const LEADING_VERB =
  /^\s*((change|set|switch|turn|enable|disable)\s+((on|off|to|the|my)\s+)*|(切换|修改|更改|更换|设置|开启|打开|关闭)[到为成]?)(?=\S)/i;
/** The ranks up to this one match a name, and the later ones only related words. */
const BY_NAME = 1;

export interface Found {
  id: string;
  label: string;
  /** The page that it is on. */
  detail?: string;
  icon: LucideIcon;
  /** Whether the words are in its name, and not just related to it. */
  isNamed: boolean;
  run: () => void;
}

interface Candidate {
  found: Omit<Found, "isNamed">;
  label: Text;
  synonyms: string;
  /** The names of the places that it is in. */
  places: Text[];
}

/** Without a plural's "s", so that "model" and "models" find the same things. */
function wordsOf(text: string): string[] {
  const words = text.toLowerCase().match(/[a-z0-9]+|\p{Script=Han}+/gu) ?? [];
  return words.map((word) => word.replace(/(\w{3})s$/, "$1"));
}

/** An English word is matched from its start, so that a task's "all" does not find "install". */
function hasAll(texts: string[], words: string[]): boolean {
  const own = texts.flatMap(wordsOf);
  const has = (word: string): boolean =>
    own.some((one) => (/^\w/.test(word) ? one.startsWith(word) : one.includes(word)));
  return words.every(has);
}

/** Lower is better, and -1 is no match. */
function rankOf({ label, synonyms, places }: Candidate, words: string[]): number {
  const names = [label.en, label.zh];
  return [
    names.some((name) => wordsOf(name).join() === words.join()),
    hasAll(names, words),
    hasAll([...names, synonyms], words),
    hasAll([...names, synonyms, ...places.flatMap(({ en, zh }) => [en, zh])], words),
  ].indexOf(true);
}

function candidatesIn({ id, group, icon }: Section): Candidate[] {
  const name = inBothLanguages(sectionNames, id);
  const isAdvanced = group === "advanced";
  const places = [inBothLanguages(s, "settings")];
  if (isAdvanced) places.push(inBothLanguages(s, "advanced"));
  const page: Candidate = {
    label: name,
    synonyms: catalogue[id].synonyms,
    places,
    found: {
      id,
      icon,
      label: say(name),
      detail: isAdvanced ? s.advanced : undefined,
      run: arriving(() => showSettings(id)),
    },
  };
  const settings = catalogue[id].settings.map(
    ({ label, synonyms, within }, place): Candidate => ({
      label,
      synonyms,
      places: [...places, name],
      found: {
        id: `${id}-${place}`,
        icon,
        label: say(label),
        detail: say(name),
        run: () => showSetting(id, say(label), say(within ?? label)),
      },
    }),
  );
  return [page, ...settings];
}

/** The pages and settings that these words may mean in either language: best first, then nearest the top. */
export function findSettings(text: string): Found[] {
  const words = wordsOf(text.replace(LEADING_VERB, ""));
  if (words.length === 0) return [];
  return sections
    .flatMap(candidatesIn)
    .map((candidate) => ({ ...candidate, rank: rankOf(candidate, words) }))
    .filter(({ rank }) => rank >= 0)
    .sort((one, other) => one.rank - other.rank || one.places.length - other.places.length)
    .slice(0, MOST_FOUND)
    .map(({ found, rank }) => ({ ...found, isNamed: rank <= BY_NAME }));
}
