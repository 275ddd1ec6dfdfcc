import { Download, Upload } from "lucide-react";
import { lazy } from "react";
import type { Action } from "../app/actions";
import { showOverlay } from "../components/Dialog";
import type { MenuItem } from "../components/Menu";
import { dismiss, toast, toastFailure } from "../components/toasts";
import { today } from "../i18n/environment";
import { say } from "../i18n/strings";
import type { Format } from "../ipc/bindings";
import { call, shell } from "../ipc/call";
import { formatNames, s } from "./strings";

const ImportDialog = lazy(() => import("./ImportDialog"));

export const EXPORTS: [Format, extension: string][] = [
  ["csv", "csv"],
  ["todoist", "csv"],
  ["todotxt", "txt"],
  ["ical", "ics"],
  ["markdown", "md"],
];

export function startImport(): void {
  shell
    .chooseFile()
    .then((path) => path && showOverlay(<ImportDialog path={path} />), toastFailure);
}

async function exportTasks(format: Format, extension: string): Promise<void> {
  const path = await shell.chooseSavePath(`factotum-${today()}.${extension}`);
  if (!path) return;
  const { exported, warnings } = await call("export_tasks", { format, path });
  toast({ slot: "export", message: s.exported(exported), detail: path });
  if (warnings.length === 0) return dismiss("export-warnings");
  const detail = warnings.map((warning) => say(warning)).join(" ");
  toast({ slot: "export-warnings", message: s.notAllFits, detail, sticky: true });
}

export function exportItems(): MenuItem[] {
  return EXPORTS.map(([format, extension]) => ({
    label: s.exportAs(formatNames[format]),
    run: () => exportTasks(format, extension).catch(toastFailure),
  }));
}

export function exchangeActions(): Action[] {
  return [
    { group: s.group, label: `${s.importTitle}…`, icon: Download, run: startImport },
    ...exportItems().map((item) => ({ ...item, group: s.group, icon: Upload })),
  ];
}
