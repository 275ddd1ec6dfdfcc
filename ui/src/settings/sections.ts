import {
  Bot,
  Brain,
  CalendarDays,
  Clock,
  Cpu,
  Database,
  FlaskConical,
  Folder,
  type LucideIcon,
  MessageSquare,
  Plug,
  RefreshCw,
  Settings2,
  Stethoscope,
  Wallet,
  Webhook,
  Workflow,
} from "lucide-react";
import { type ComponentType, lazy } from "react";
import type { Settings } from "../ipc/bindings";
import { createStore } from "../lib/store";
import type { sectionNames } from "./strings";

export type SectionId = keyof typeof sectionNames;

export interface Section {
  id: SectionId;
  /** The advanced ones share one entry of the list, and are its tabs. */
  group: "app" | "assistant" | "advanced";
  icon: LucideIcon;
  component: ComponentType<{ settings: Settings }>;
}

/** The pages of Settings, in order. Each one's settings are listed in `search/catalogue.ts`. */
export const sections: Section[] = [
  {
    id: "general",
    group: "app",
    icon: Settings2,
    component: lazy(() => import("./GeneralSection")),
  },
  {
    id: "day",
    group: "app",
    icon: Clock,
    component: lazy(() => import("./day/DaySection")),
  },
  {
    id: "calendars",
    group: "app",
    icon: CalendarDays,
    component: lazy(() => import("../calendars/CalendarsSection")),
  },
  {
    id: "sync",
    group: "app",
    icon: RefreshCw,
    component: lazy(() => import("../sync/SyncSection")),
  },
  {
    id: "data",
    group: "app",
    icon: Database,
    component: lazy(() => import("./DataSection")),
  },
  {
    id: "models",
    group: "assistant",
    icon: Cpu,
    component: lazy(() => import("../models/ModelsSection")),
  },
  {
    id: "assistant",
    group: "assistant",
    icon: MessageSquare,
    component: lazy(() => import("./AssistantSection")),
  },
  {
    id: "memory",
    group: "assistant",
    icon: Brain,
    component: lazy(() => import("../memories/MemorySection")),
  },
  {
    id: "tools",
    group: "assistant",
    icon: Plug,
    component: lazy(() => import("../tools/ToolsSection")),
  },
  {
    id: "folders",
    group: "assistant",
    icon: Folder,
    component: lazy(() => import("../files/FoldersSection")),
  },
  {
    id: "usage",
    group: "assistant",
    icon: Wallet,
    component: lazy(() => import("../usage/UsageSection")),
  },
  {
    id: "agents",
    group: "advanced",
    icon: Bot,
    component: lazy(() => import("../agents/AgentsSection")),
  },
  {
    id: "workflows",
    group: "advanced",
    icon: Workflow,
    component: lazy(() => import("../workflows/WorkflowsSection")),
  },
  {
    id: "hooks",
    group: "advanced",
    icon: Webhook,
    component: lazy(() => import("../hooks/HooksSection")),
  },
  {
    id: "evaluation",
    group: "advanced",
    icon: FlaskConical,
    component: lazy(() => import("../evaluation/EvaluationSection")),
  },
  {
    id: "doctor",
    group: "advanced",
    icon: Stethoscope,
    component: lazy(() => import("../doctor/DoctorSection")),
  },
];

export const currentSection = createStore("general");
