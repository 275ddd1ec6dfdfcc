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
  ["Added “Rent”, due Mon\u00a02027-03-08 15:00", "Added “Rent”, due today 3:00 PM"],
  ["On Tue\u00a02027-03-09 you are free.", "Tomorrow you are free."],
  ["It is next due on Fri\u00a02027-03-12.", "It is next due on Friday."],
  ["[Rent](task:1) (Sun\u00a02027-03-07 · Home)", "[Rent](task:1) (Yesterday · Home)"],
  ["from Mon\u00a02027-03-01 to Mon\u00a02028-01-03", "from Mar 1 to Jan 3, 2028"],
])("%s reads as the lists do", (stored, shown) => {
  expect(plain(restyleDates(stored))).toBe(shown);
});

test("a stored message is still right days later, and follows the locale and the clock", () => {
  now.set("2027-03-20T09:00");
  locale.set("en-GB");
  expect(restyleDates("due Mon\u00a02027-03-08 15:00")).toBe("due 8 Mar, 15:00");
  locale.set("zh-CN-u-hc-h12");
  expect(restyleDates("已跳过，2027-03-21\u00a0周日 15:00 到期")).toBe("已跳过，明天 下午3:00到期");
});

test.each([
  "Added “Notes of Mon\u00a02027-03-08”",
  "[Mon\u00a02027-03-08](task:1) and `Mon\u00a02027-03-08`",
  "```\nMon\u00a02027-03-08 15:00 boot",
  "The log says Mon 2027-03-08 15:00 boot, so see you on Fri 2027-03-12.",
  "- 10:00–11:00 · 2027-03-12 周五 评审会",
  "Added “Read “Up” on Mon 2027-03-08”",
  "Write it as 2027-03-08 or 2027-03-08T09:00.",
  "Fri\u00a02027-03-08, Tue\u00a02027-02-30 and Mon\u00a02027-13-45",
])("%s is left alone", (text) => {
  expect(restyleDates(text)).toBe(text);
});

test("a schedule's times and last day follow the same style", () => {
  const shown = restyleSchedule("“Up at 07:00”: Every day at 08:00 and 20:30, until 2027-06-01");
  expect(plain(shown)).toBe("“Up at 07:00”: Every day at 8:00 AM and 8:30 PM, until Jun 1");
  expect(plain(restyleSchedule("“Read “Up” at 07:00”: 08:00"))).toBe(
    "“Read “Up” at 07:00”: 8:00 AM",
  );
});
