import { beforeEach, expect, test } from "vitest";
import { locale, now } from "./environment";
import { restyleDates, restyleSchedule } from "./restyle";

/** Some versions of ICU put a narrow space before AM and PM. */
const plain = (text: string): string => text.replaceAll("\u202f", " ");

beforeEach(() => {
  locale.set("en-US");
  now.set("2027-03-08T09:00");
});

test.each([
  ["Added “Rent”, due Mon 2027-03-08 15:00", "Added “Rent”, due today 3:00 PM"],
  ["On Tue 2027-03-09 you are free.", "Tomorrow you are free."],
  ["It is next due on Fri 2027-03-12.", "It is next due on Friday."],
  ["[Rent](task:1) (Sun 2027-03-07 · Home)", "[Rent](task:1) (Yesterday · Home)"],
  ["from Mon 2027-03-01 to Mon 2028-01-03", "from Mar 1 to Jan 3, 2028"],
])("%s reads as the lists do", (stored, shown) => {
  expect(plain(restyleDates(stored))).toBe(shown);
});

test("a stored message is still right days later, and follows the locale and the clock", () => {
  now.set("2027-03-20T09:00");
  locale.set("en-GB");
  expect(restyleDates("due Mon 2027-03-08 15:00")).toBe("due 8 Mar 15:00");
  locale.set("zh-CN-u-hc-h12");
  expect(restyleDates("已跳过，2027-03-21 周日 15:00 到期")).toBe("已跳过，明天 下午3:00到期");
});

test.each([
  "Added “Notes of Mon 2027-03-08”",
  "[Mon 2027-03-08](task:1) and `Mon 2027-03-08`",
  "```\nMon 2027-03-08 15:00 boot",
  "Write it as 2027-03-08 or 2027-03-08T09:00.",
  "Fri 2027-03-08, Tue 2027-02-30 and Mon 2027-13-45",
])("%s is left alone", (text) => {
  expect(restyleDates(text)).toBe(text);
});

test("a schedule's times and last day follow the same style", () => {
  const shown = restyleSchedule("“Up at 07:00”: Every day at 08:00 and 20:30, until 2027-06-01");
  expect(plain(shown)).toBe("“Up at 07:00”: Every day at 8:00 AM and 8:30 PM, until Jun 1");
});
