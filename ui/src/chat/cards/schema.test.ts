import { expect, test } from "vitest";
import type { JsonValue } from "../../ipc/bindings";
import { type Entered, type Input, initial, inputsOf, problemOf, valuesOf } from "./schema";

function input(property: JsonValue, required = true): Input {
  return inputsOf({
    properties: { field: property },
    required: required ? ["field"] : [],
  })[0] as Input;
}

test.each<[JsonValue, Entered, Entered, string]>([
  [{ type: "string" }, "a", " ", "Fill in this field."],
  [{ type: "string", maxLength: 2 }, "😀😀", "abc", "Use at most 2 characters."],
  [{ type: "string", format: "email" }, "a@b.cn", "a.cn", "Write it like name@example.com."],
  [{ type: "string", format: "date" }, "2028-02-29", "2027-02-29", "Write it like 2030-01-31."],
  [{ type: "integer", minimum: 0 }, "0", "-1", "Enter 0 or more."],
  [{ type: "array", minItems: 1, items: { enum: ["a"] } }, ["a"], [], "Choose at least 1."],
])("%j takes %j and refuses %j", (property, good, bad, problem) => {
  expect([good, bad].map((entered) => problemOf(input(property), entered))).toEqual([
    null,
    problem,
  ]);
});

test("every way of listing choices gives values with labels", () => {
  const lists: JsonValue[] = [
    { enum: ["r"], enumNames: ["Red"] },
    { oneOf: [{ const: "r", title: "Red" }] },
    { type: "array", items: { anyOf: [{ const: "r", title: "Red" }] } },
  ];
  for (const list of lists) expect(input(list).options).toEqual([["r", "Red"]]);
});

test("the answer has typed values, with defaults, and without what was left empty", () => {
  const inputs = inputsOf({
    properties: {
      seats: { type: "integer", default: 0 },
      window: { type: "boolean" },
      note: { type: "string", minLength: 3 },
    },
  });
  const filled = inputs.map((one): [Input, Entered] => [one, initial(one)]);
  expect(filled.map((pair) => problemOf(...pair))).toEqual([null, null, null]);
  expect(valuesOf(filled)).toEqual({ seats: 0, window: false });
});

test("a time is sent with its zone", () => {
  const field = input({ type: "string", format: "date-time" });
  expect(valuesOf([[field, "2030-01-31 09:30+08:00"]])).toEqual({
    field: "2030-01-31T01:30:00.000Z",
  });
});
