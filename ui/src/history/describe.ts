import { whenLabel } from "../i18n/dates";
import type { Change, TaskId } from "../ipc/bindings";
import { s, verbs } from "./strings";

const PLACE_FIELDS = ["project", "heading", "parent", "position"];

interface Batch {
  /** The first of its `count` changes. */
  changes: Change[];
  count: number;
}

export function verbOf({ kind, action, renamed_from }: Change): string {
  if (renamed_from) return s.renamedVerb;
  return kind === "file" && action === "added" ? s.created : verbs[action];
}

/** Leaves out the going of a renamed project's old name, which is no change of its own. */
export function withoutOldNames(changes: Change[]): Change[] {
  const old = changes.map((change) => change.renamed_from);
  return changes.filter(
    ({ kind, action, title }) =>
      !(kind === "project" && action === "deleted" && old.includes(title)),
  );
}

/** Leaves out the subtasks and neighbours that an edit of the chosen tasks carried along. */
function narrow(batch: Batch, chosen: TaskId[]): Batch {
  const changes = batch.changes.filter(({ id }) => chosen.includes(id));
  if (changes.length === 0) return batch;
  const whole = batch.changes.length === batch.count;
  return { changes, count: whole ? changes.length : Math.min(batch.count, chosen.length) };
}

function describeEdit({ changes, count }: Batch, { title, due }: Change): string {
  const say = (verb: string): string => (count === 1 ? s.one(verb, title) : s.many(verb, count));
  const touches = (names: string[]): boolean =>
    changes.every(({ fields }) => fields.some((field) => names.includes(field)));
  if (touches(["work_at"]) && !touches(["due"])) {
    const [at] = changes.flatMap(({ values }) =>
      values.flatMap(({ field, after }) =>
        field === "work_at" && typeof after === "string" ? after : [],
      ),
    );
    if (!at) return say(s.unscheduled);
    return count === 1 ? s.nowAt(say(s.scheduled), whenLabel(at)) : say(s.scheduled);
  }
  if (!due || !touches(["due"])) return say(touches(PLACE_FIELDS) ? s.moved : verbs.edited);
  const together = changes.length === count && changes.every((change) => change.due === due);
  return together ? s.nowDue(say(s.rescheduled), whenLabel(due)) : say(s.rescheduled);
}

/** Leaves out the projects and headings that tasks made by naming them. */
function withoutNamedProjects(batch: Batch): Batch {
  const has = (kind: Change["kind"], action: Change["action"]): boolean =>
    batch.changes.some((change) => change.kind === kind && change.action === action);
  const named = has("task", "added") || (has("task", "edited") && has("project", "added"));
  if (!named || has("project", "deleted")) return batch;
  const changes = batch.changes.filter(({ kind }) => kind !== "project");
  return { changes, count: batch.count - (batch.changes.length - changes.length) };
}

/** One line for what a batch did. `chosen` are the tasks that the user acted on, if known. */
export function describe(whole: Batch, chosen: TaskId[] = []): string {
  const batch = withoutNamedProjects(whole);
  const { changes, count } = batch;
  const renamed = changes.find((change) => change.renamed_from);
  if (renamed?.renamed_from) return s.renamed(renamed.renamed_from, renamed.title);
  const settled = changes.filter(({ kind }) => kind === "conflict").length;
  if (settled > 0) return changes.length === count ? s.settled(settled) : s.changes(count);
  // Deleting a project moves its tasks, and finishing a repeat adds the next: name the cause.
  const cause =
    changes.find((change) => change.kind !== "task") ??
    changes.find((change) => change.action === "completed") ??
    changes[0];
  if (!cause) return s.nothingChanged;
  // A file's change carries no others along, so each one counts.
  if (cause.kind === "file" && count > 1) return s.changes(count);
  if (changes.every(({ kind, action }) => kind === "task" && action === "edited")) {
    const own = narrow(batch, chosen);
    return describeEdit(own, own.changes[0] ?? cause);
  }
  if (cause.action === "completed" && chosen.length > 0) {
    const own = narrow(batch, chosen);
    const { title } = own.changes[0] ?? cause;
    return own.count === 1 ? s.one(verbs.completed, title) : s.many(verbs.completed, own.count);
  }
  if (cause.kind === "project" && cause.fields.includes("position"))
    return s.one(s.moved, cause.title);
  const alike = changes.filter((change) => change.action === cause.action).length;
  if (cause.kind !== "task" || alike === 1) return s.one(verbOf(cause), cause.title);
  return alike === changes.length ? s.many(verbs[cause.action], count) : s.changes(count);
}
