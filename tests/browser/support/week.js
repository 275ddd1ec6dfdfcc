// A calendar feed on loopback, and pointing at the Week screen's timeline.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { eventually } from "./app.js";

/** Each event is its title, start, end and any more lines. A time is as `20270308T1000`, with `Z` for UTC. */
export function calendarOf(name, events) {
  const at = (time) =>
    time.includes("T") ? `:${time.replace(/T\d{4}/, "$&00")}` : `;VALUE=DATE:${time}`;
  const lines = events.flatMap(([title, start, end, ...more], index) => [
    "BEGIN:VEVENT",
    `UID:${index}`,
    `SUMMARY:${title}`,
    `DTSTART${at(start)}`,
    `DTEND${at(end)}`,
    ...more,
    "END:VEVENT",
  ]);
  const head = ["BEGIN:VCALENDAR", "VERSION:2.0", `X-WR-CALNAME:${name}`];
  return [...head, ...lines, "END:VCALENDAR", ""].join("\r\n");
}

/** Serves `body` until the stage ends. With no body, it fails. */
export async function serveFeed(stage, body) {
  const feed = { body };
  const server = createServer((_, response) => {
    response.writeHead(feed.body ? 200 : 500, { "content-type": "text/calendar" }).end(feed.body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  void stage.ended.then(() => server.close());
  return Object.assign(feed, { address: `http://127.0.0.1:${server.address().port}/feed.ics` });
}

export async function subscribe(stage, name, events) {
  const feed = await serveFeed(stage, calendarOf(name, events));
  await stage.call("add_calendar", { source: { address: feed.address }, name });
  return feed;
}

/** What is drawn on the timeline for a title. */
export function slot(app, title) {
  return app.page.locator(".week-day .slot").filter({ hasText: title });
}

/** The point of the timeline for a time such as 2027-03-08T14:05. */
export async function pointAt(app, time) {
  const column = app.page.locator(`[data-day="${time.slice(0, 10)}"]`);
  const { x, y, width, height } = await column.boundingBox();
  const minutes = 60 * Number(time.slice(11, 13)) + Number(time.slice(14));
  return { x: x + width / 2, y: y + (height * minutes) / 1440 };
}

export async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Presses at one point and moves to another, without letting go. */
export async function carry(app, from, to) {
  const { mouse } = app.page;
  await mouse.move(from.x, from.y);
  await mouse.down();
  await mouse.move(to.x, to.y, { steps: 4 });
}

export async function drag(app, from, to) {
  await carry(app, from, to);
  await app.page.mouse.up();
}

/** Waits until a task has these fields, in the core. */
export function seeFields(stage, { id }, fields) {
  return eventually(async () => {
    const task = await stage.call("task", { id });
    assert.deepEqual(task, { ...task, ...fields });
  });
}

/** Waits until a title is drawn from this time. */
export function seeAt(app, title, time) {
  return eventually(async () => {
    const [box, { x, y }] = [
      await slot(app, title).first().boundingBox(),
      await pointAt(app, time),
    ];
    assert(box.x <= x && x <= box.x + box.width + 1 && Math.abs(box.y - y) < 3, `Not at ${time}`);
  });
}

export function seeFocus(app, name) {
  const focused = () =>
    app.page.locator(":focus").evaluate((it) => it.ariaLabel ?? (it.title || it.textContent));
  return eventually(async () => assert.match(await focused(), name));
}
