import type { ReactNode } from "react";
import { say } from "../i18n/strings";
import type { DayMark } from "../ipc/bindings";
import { s } from "./strings";
import "./marks.css";

export function markLabel({ kind, name }: DayMark): string {
  return kind === "off" ? s.dayOff(say(name)) : say(name);
}

/** 休 or 班, as calendars in China print them in any language. */
export function DayMarkBadge({ mark }: { mark: DayMark }): ReactNode {
  const label = markLabel(mark);
  return (
    <span
      className="day-mark"
      lang="zh-CN"
      data-kind={mark.kind}
      role="img"
      aria-label={label}
      title={label}
    >
      {mark.kind === "off" ? "休" : "班"}
    </span>
  );
}
