import { expect, test } from "vitest";
import { weekStart } from "../i18n/environment";
import { rangeAround, shifted } from "./range";

test("a Sunday belongs to the week that began on Monday", () => {
  expect(rangeAround("week", "2027-01-03")).toEqual({
    span: "week",
    from: "2026-12-28",
    to: "2027-01-03",
  });
});

test("a week begins on the day that the user chose", () => {
  weekStart.set(0);
  expect(rangeAround("week", "2027-01-03").to).toBe("2027-01-09");
  weekStart.set(6);
  expect(rangeAround("week", "2027-01-03").from).toBe("2027-01-02");
  weekStart.set(1);
});

test("months step by the calendar, leap years included", () => {
  expect(shifted(rangeAround("month", "2028-03-31"), -1)).toEqual({
    span: "month",
    from: "2028-02-01",
    to: "2028-02-29",
  });
});

test("a custom range steps by its own length, across a change of clocks", () => {
  expect(shifted({ span: "custom", from: "2027-03-10", to: "2027-03-12" }, 1)).toEqual({
    span: "custom",
    from: "2027-03-13",
    to: "2027-03-15",
  });
});
