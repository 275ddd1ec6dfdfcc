import { expect, test } from "vitest";
import type { OfferedList, SyncOffer } from "../ipc/bindings";
import { forecast, projectNames } from "./words";

function list(project: string, facts: Partial<OfferedList>): OfferedList {
  const flags = { is_here: true, is_there: true, is_read_only: false, is_synced: false };
  return { project, ...flags, to_send: 0, to_bring: 0, on_both: 0, ...facts };
}

const choices = { projects: [], calendars: [], takes_new: true, blocks_calendar: null };
const offer: SyncOffer = {
  holds: "tasks_and_events",
  lists: [
    list("", { is_there: false, to_send: 2 }),
    list("Club", { is_read_only: true, to_send: 5, to_bring: 1, on_both: 3 }),
    list("Shop", { is_here: false, to_bring: 4 }),
    list("Work", { is_synced: true }),
  ],
  calendars: [],
  choices,
};

test("the forecast counts what is ticked, and sends nothing to a read-only list", () => {
  expect(forecast(offer, { ...choices, projects: ["", "Club"] })).toEqual([
    "Send 2 tasks to the server.",
    "Download 1 task to this computer.",
    "Link 3 tasks already on both this computer and the server.",
    "Create 1 list on the server: Inbox.",
    "Stop syncing Work. The tasks are kept on this computer and on the server.",
  ]);
  expect(forecast(offer, { ...choices, projects: ["Work"] })).toEqual([
    "Nothing new will be sent or downloaded.",
  ]);
});

test("a long list of projects is cut short", () => {
  expect(projectNames([..."ABCDEFGH"])).toBe("A, B, C, D, E, F, and 2 more");
});
