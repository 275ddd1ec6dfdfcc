/** Turns a query's groups into the lines of a virtual list, without needing its tasks. */

import type { TaskGroup, TaskPage, TaskRow } from "../../ipc/bindings";

interface Section extends TaskGroup {
  /** The line of its header, or of its first task when it has none. */
  line: number;
  /** The place of its first task in the query. */
  first: number;
}

export interface Layout {
  sections: Section[];
  lines: number;
}

/** A header line has no `index`. */
interface Line {
  section: Section;
  index?: number;
}

function headerLines({ key }: TaskGroup): number {
  return key === "" ? 0 : 1;
}

/** `wanted` names, in order, groups to show even when empty, so that tasks can be dropped there. */
export function layOut(
  { groups, total }: Pick<TaskPage, "groups" | "total">,
  wanted: string[],
): Layout {
  const all = groups.length > 0 || total === 0 ? [...groups] : [{ key: "", count: total }];
  let next = 0;
  for (const key of wanted) {
    const found = all.findIndex((group) => group.key === key);
    if (found < 0) all.splice(next, 0, { key, count: 0 });
    next = (found < 0 ? next : found) + 1;
  }
  const sections: Section[] = [];
  let line = 0;
  let first = 0;
  for (const group of all) {
    sections.push({ ...group, line, first });
    line += headerLines(group) + group.count;
    first += group.count;
  }
  return { sections, lines: line };
}

function lastWhere(sections: Section[], begun: (section: Section) => boolean): Section | undefined {
  let low = 0;
  let high = sections.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    const section = sections[middle];
    if (section && begun(section)) low = middle + 1;
    else high = middle;
  }
  return sections[low - 1];
}

export function lineAt({ sections }: Layout, line: number): Line | undefined {
  const section = lastWhere(sections, (candidate) => candidate.line <= line);
  if (!section) return undefined;
  const within = line - section.line - headerLines(section);
  return within < 0 ? { section } : { section, index: section.first + within };
}

export function lineOf({ sections }: Layout, index: number): number {
  const section = lastWhere(sections, (candidate) => candidate.first <= index);
  return section ? section.line + headerLines(section) + index - section.first : 0;
}

/** A stretch of a query's tasks. */
export interface Slice extends TaskPage {
  offset: number;
}

/** Puts back a row that an edit took out of the list, so that its editor stays under the user. */
export function keepRow(before: Slice, after: Slice, id: string | null): Slice {
  const has = (task: TaskRow): boolean => task.id === id;
  const place = before.tasks.findIndex(has);
  const row = before.tasks[place];
  if (!row || before.offset !== after.offset || after.tasks.some(has)) return after;

  const { sections } = layOut(before, []);
  const home = lastWhere(sections, (section) => section.first <= before.offset + place);
  if (!home) return after;
  const laid = layOut(
    after,
    sections.map((section) => section.key),
  ).sections;
  const section = laid.find(({ key }) => key === home.key) ?? home;
  const index = section.first + Math.min(before.offset + place - home.first, section.count);
  return {
    offset: after.offset,
    total: after.total + 1,
    tasks: after.tasks.toSpliced(Math.max(index - after.offset, 0), 0, row),
    groups: laid
      .map(({ key, count }) => ({ key, count: count + (key === home.key ? 1 : 0) }))
      .filter((group) => group.count > 0),
  };
}
