import type { LucideIcon } from "lucide-react";
import { arriving } from "../../app/layout";
import { inBothLanguages, say } from "../../i18n/strings";
import type { Text } from "../../ipc/bindings";
import { showSetting, showSettings } from "../actions";
import { type Section, sections } from "../sections";
import { s, sectionNames } from "../strings";
import { catalogue } from "./catalogue";

const MOST_FOUND = 6;

export interface Found {
  id: string;
  label: string;
  /** The page that it is on. */
  detail?: string;
  icon: LucideIcon;
  run: () => void;
}

interface Candidate {
  found: Found;
  label: Text;
  synonyms: string;
  /** The names of the places that it is in. */
  places: Text[];
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[a-z0-9]+|\p{Script=Han}+/gu) ?? [];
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

/** The pages and settings that these words may mean in either language, best first. */
export function findSettings(text: string): Found[] {
  const words = wordsOf(text);
  if (words.length === 0) return [];
  return sections
    .flatMap(candidatesIn)
    .map((candidate) => ({ found: candidate.found, rank: rankOf(candidate, words) }))
    .filter(({ rank }) => rank >= 0)
    .sort((one, other) => one.rank - other.rank)
    .slice(0, MOST_FOUND)
    .map(({ found }) => found);
}
