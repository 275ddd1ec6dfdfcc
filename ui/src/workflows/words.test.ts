import { expect, test } from "vitest";
import { commandIn, withGaps, withoutSteps } from "./words";

test("only a message that begins with a slash names a workflow", () => {
  const messages = [" /Book-room Oak", "/workflow:brief", "buy 1/2 loaf", "/"];
  expect(messages.map(commandIn)).toEqual(["book-room", "brief", undefined, undefined]);
});

test("a failure keeps its cause and its verdict when its steps are left out", () => {
  const message = {
    en: "x did not finish. Bad:\n- size\n\nDone:\n- Look\n\nNot done:\n- Book\n- Tell\n\nNothing was changed.",
    zh: "x 未能完成。\n失败：\n- 预订（已满）",
  };
  expect(withoutSteps({ code: "workflow_failed", message, suggestion: message }).message).toEqual({
    en: "x did not finish. Bad:\n- size\nNothing was changed.",
    zh: "x 未能完成。",
  });
});

test("what is known of a value stays in view around its gaps", () => {
  const value = { to: ["Oak is booked: {{ booking.id }}", 4] };
  expect(withGaps(value)).toEqual({ to: ["Oak is booked: ‹booking.id›", 4] });
});
