import { type ComponentType, lazy } from "react";
import type { Settings } from "../ipc/bindings";
import { createStore } from "../lib/store";
import { s } from "./strings";

interface Section {
  id: string;
  title: () => string;
  component: ComponentType<{ settings: Settings }>;
}

/** A section of Settings is one line here. */
export const sections: Section[] = [
  { id: "general", title: () => s.general, component: lazy(() => import("./GeneralSection")) },
  { id: "models", title: () => s.models, component: lazy(() => import("../models/ModelsSection")) },
  {
    id: "assistant",
    title: () => s.assistant,
    component: lazy(() => import("./AssistantSection")),
  },
  { id: "tools", title: () => s.tools, component: lazy(() => import("../tools/ToolsSection")) },
  {
    id: "folders",
    title: () => s.folders,
    component: lazy(() => import("../files/FoldersSection")),
  },
  {
    id: "hooks",
    title: () => s.hooks,
    component: lazy(() =>
      import("../hooks/HooksSection").then(({ HooksSection }) => ({ default: HooksSection })),
    ),
  },
  {
    id: "memory",
    title: () => s.memory,
    component: lazy(() => import("../memories/MemorySection")),
  },
  { id: "usage", title: () => s.usage, component: lazy(() => import("../usage/UsageSection")) },
  { id: "data", title: () => s.data, component: lazy(() => import("./DataSection")) },
];

export const currentSection = createStore("general");
