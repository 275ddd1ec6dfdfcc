import { expect, test } from "vitest";
import { splitAddress, unhidden } from "./shown";

test.each([
  ["https://shop.invalid:8443/a?b=c@d#e", ["https://", "shop.invalid:8443", "/a?b=c@d#e"]],
  ["https://bank.invalid@other.invalid/", ["https://bank.invalid@", "other.invalid", "/"]],
  ["https://bаnk.invalid/", ["https://", "xn--bnk-6cd.invalid", "/"]],
])("the host of %s is the one that would be reached", (url, parts) => {
  expect(splitAddress(url)).toEqual(parts);
});

test("hidden characters are spelled out, and ordinary text is left alone", () => {
  expect(unhidden("ls \u202etxt\r")).toBe("ls ‹U+202E›txt‹U+000D›");
  expect(unhidden("合计\t👩‍💻\n")).toBe("合计\t👩‍💻\n");
});
