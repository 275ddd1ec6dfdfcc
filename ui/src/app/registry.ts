/** Where features join the window: a screen, a source of actions or a listener is one line here. */

import {
  BookOpen,
  Brain,
  CalendarClock,
  ChartColumn,
  type LucideIcon,
  Repeat,
  ScrollText,
  Settings,
} from "lucide-react";
import { type ComponentType, lazy } from "react";
import { activityView } from "../activity/state";
import { agentActions } from "../agents/actions";
import { followCleaning } from "../backups/cleaning";
import { calendarActions } from "../calendars/actions";
import { chatActions } from "../chat/actions";
import { rereadEdits } from "../chat/edits";
import { rereadDrafts } from "../chat/outbox";
import { followTurns } from "../chat/turns";
import { pointToQuestion } from "../chat/waiting";
import { exchangeActions } from "../exchange/actions";
import { historyActions } from "../history/actions";
import { common } from "../i18n/common";
import type { Event } from "../ipc/bindings";
import { followDownload } from "../models/download";
import { openReport } from "../reports/actions";
import { onRoutineEvent } from "../routines/events";
import { settingsActions } from "../settings/actions";
import { syncActions } from "../sync/actions";
import { listActions, selectionActions } from "../tasks/actions";
import { onTaskEvent } from "../tasks/events";
import { filterActions } from "../tasks/filters/saved";
import { cursorActions } from "../tasks/list/actions";
import { projectActions } from "../tasks/projects";
import { weekActions } from "../week/actions";
import { backToNow } from "../week/state";
import { s as weekStrings } from "../week/strings";
import type { Action } from "./actions";
import { arriving, showScreen } from "./layout";
import { s } from "./strings";
import { showWarning } from "./warnings";
import { windowActions } from "./windowActions";

interface Screen {
  id: string;
  title: () => string;
  icon: LucideIcon;
  chord?: string;
  component: ComponentType;
  /** Where in the sidebar its link is, if not in the More menu. */
  link?: "lists" | "foot";
  /** Closes any page that is open inside the screen. */
  toFront?: () => void;
}

/** The screens beside the task lists, in the sidebar's order. */
export const screens: Screen[] = [
  {
    id: "week",
    title: () => weekStrings.week,
    icon: CalendarClock,
    chord: "Mod+E",
    component: lazy(() => import("../week/WeekScreen")),
    link: "lists",
    toFront: backToNow,
  },
  {
    id: "reports",
    title: () => s.reports,
    icon: ChartColumn,
    chord: "Mod+7",
    component: lazy(() => import("../reports/ReportsScreen")),
    toFront: () => openReport.set(null),
  },
  {
    id: "memories",
    title: () => s.memories,
    icon: Brain,
    chord: "Mod+8",
    component: lazy(() => import("../memories/MemoriesScreen")),
  },
  {
    id: "skills",
    title: () => s.skills,
    icon: BookOpen,
    chord: "Mod+9",
    component: lazy(() => import("../skills/SkillsScreen")),
  },
  {
    id: "routines",
    title: () => s.routines,
    icon: Repeat,
    component: lazy(() => import("../routines/RoutinesScreen")),
  },
  {
    id: "activity",
    title: () => s.activity,
    icon: ScrollText,
    chord: "Mod+0",
    component: lazy(() => import("../activity/ActivityScreen")),
    toFront: () => activityView.set("log"),
  },
  {
    id: "settings",
    title: () => s.settings,
    icon: Settings,
    chord: "Mod+,",
    component: lazy(() => import("../settings/SettingsScreen")),
    link: "foot",
  },
];

/** What a screen's link and its key do. */
export function visit({ id, toFront }: Screen): void {
  toFront?.();
  showScreen(id);
}

function screenActions(): Action[] {
  return screens.map((screen) => ({
    label: screen.title(),
    group: common.goTo,
    icon: screen.icon,
    chords: screen.chord ? [screen.chord] : [],
    run: arriving(() => visit(screen)),
  }));
}

const actionSources: (() => Action[])[] = [
  selectionActions,
  listActions,
  filterActions,
  screenActions,
  projectActions,
  cursorActions,
  weekActions,
  chatActions,
  agentActions,
  historyActions,
  calendarActions,
  syncActions,
  exchangeActions,
  settingsActions,
  windowActions,
];

export function allActions(): Action[] {
  return actionSources.flatMap((source) => source());
}

export const listeners: ((event: Event) => void)[] = [
  followTurns,
  pointToQuestion,
  onTaskEvent,
  onRoutineEvent,
  followDownload,
  rereadDrafts,
  rereadEdits,
  showWarning,
  followCleaning,
];
