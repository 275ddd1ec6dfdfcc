import type { ReactNode } from "react";
import { Verbatim } from "../components/Verbatim";
import { common, priorityNames, statusNames } from "../i18n/common";
import { fieldName, readable } from "./names";
import { s } from "./strings";

/** The arguments in which every space counts. */
const CODE = ["code", "command", "content", "old_text", "new_text"];

/** A priority or a status by its name. Any other value is as the model wrote it. */
function named(key: string, value: unknown): unknown {
  const names = key === "priority" ? priorityNames : key === "status" ? statusNames : {};
  return typeof value === "string" && Object.hasOwn(names, value)
    ? Reflect.get(names, value)
    : value;
}

/** Any JSON value, as labelled lines for a person. A server's names are `foreign`: not a task's. */
export function Facts({ value, foreign }: { value: unknown; foreign?: boolean }): ReactNode {
  if (value === null || value === undefined) return null;
  if (typeof value === "boolean") return value ? s.yes : s.no;
  if (typeof value !== "object") return String(value);
  const isCode = (key: string, item: unknown): item is string =>
    !foreign && CODE.includes(key) && typeof item === "string";
  const list = Array.isArray(value);
  if (list && value.every((item) => typeof item !== "object"))
    return common.list(value.map(String));
  return (
    <dl className="facts">
      {Object.entries(value)
        .filter(([, item]) => item !== null)
        .map(([key, item], index) => (
          <div key={key} data-code={isCode(key, item)}>
            <dt>{list ? index + 1 : (foreign ? readable : fieldName)(key)}</dt>
            <dd>
              {isCode(key, item) ? (
                <Verbatim label={fieldName(key)} text={item} />
              ) : (
                <Facts value={foreign ? item : named(key, item)} foreign={foreign} />
              )}
            </dd>
          </div>
        ))}
    </dl>
  );
}
