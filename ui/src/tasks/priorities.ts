/** Each priority has a shape of its own, so that none is told by its colour alone. */

import { createLucideIcon, type LucideIcon, type LucideIconNode } from "lucide-react";
import type { Priority } from "../ipc/bindings";
import "./priorities.css";

const SOLID = { fill: "currentColor", stroke: "none" };
const SQUARE = "M7 2h10a5 5 0 0 1 5 5v10a5 5 0 0 1-5 5H7a5 5 0 0 1-5-5V7a5 5 0 0 1 5-5z";
const EXCLAMATION = "M10.4 6h3.2l-.4 7.6h-2.4zM12 15.2a1.7 1.7 0 1 0 0 3.4 1.7 1.7 0 0 0 0-3.4z";

/** Three rising bars, of which the first `filled` are solid. */
function bars(filled: number): LucideIconNode[] {
  return [8, 13, 18].map((height, index) => {
    const box = { x: 2.5 + 7 * index, y: 21 - height, width: 5, height, rx: 1.5 };
    return ["rect", { ...SOLID, ...box, opacity: index < filled ? 1 : 0.3, key: String(index) }];
  });
}

export const priorityIcons: Record<Priority, LucideIcon> = {
  high: createLucideIcon("priority-high", [
    ["path", { ...SOLID, d: SQUARE + EXCLAMATION, fillRule: "evenodd", key: "mark" }],
  ]),
  medium: createLucideIcon("priority-medium", bars(2)),
  low: createLucideIcon("priority-low", bars(1)),
};
