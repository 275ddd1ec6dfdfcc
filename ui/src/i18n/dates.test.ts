import { afterEach, expect, test } from "vitest";
import { isPast } from "../lib/days";
import { dayLabel, fullLabel, whenLabel } from "./dates";
import { language, locale, now } from "./environment";

afterEach(() => {
  language.set("en");
  locale.set("en");
});

test("tomorrow follows the clock past midnight", () => {
  now.set("2027-03-13T23:59");
  expect(dayLabel("2027-03-14")).toBe("Tomorrow");
  now.set("2027-03-14T00:00");
  expect(dayLabel("2027-03-14")).toBe("Today");
});

test("a time is shown as written, in the user's language", () => {
  now.set("2027-03-13T12:00");
  language.set("zh");
  locale.set("zh-CN");
  expect(whenLabel("2027-03-14T14:30")).toBe("明天 14:30");
  expect(whenLabel("2028-05-01")).toBe("2028年5月1日");
  expect(whenLabel("2027-03-19T14:30")).toBe("周五 14:30");
  expect(fullLabel("2027-03-19T14:30")).toBe("3月19日周五 14:30");
});

test("in English, a comma parts a date from its time", () => {
  now.set("2027-03-13T12:00");
  locale.set("en-u-hc-h23");
  expect(fullLabel("2027-03-19T14:30")).toBe("Fri, Mar 19, 14:30");
  expect(fullLabel("2027-03-19")).toBe("Fri, Mar 19");
  expect(whenLabel("2028-05-01T14:30", 30)).toBe("May 1, 2028, 14:30–15:00");
  expect(whenLabel("2027-03-19T14:30")).toBe("Friday 14:30");
});

test("a day is overdue only once it is over", () => {
  expect(isPast("2027-03-14", "2027-03-14T23:59")).toBe(false);
  expect(isPast("2027-03-14T09:00", "2027-03-14T09:01")).toBe(true);
});
