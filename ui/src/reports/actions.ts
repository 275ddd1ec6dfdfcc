import { showScreen } from "../app/layout";
import type { ReportId } from "../ipc/bindings";
import { createStore } from "../lib/store";

export const openReport = createStore<ReportId | null>(null);

export function showReport(id: ReportId): void {
  openReport.set(id);
  showScreen("reports");
}
