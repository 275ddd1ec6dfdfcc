/** What a live report and a saved one both have. */

import { Upload } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../components/Button";
import Markdown from "../components/Markdown";
import { toast, toastFailure } from "../components/toasts";
import { restyleDates } from "../i18n/restyle";
import type { SavedReport } from "../ipc/bindings";
import { call, shell } from "../ipc/call";
import { s } from "./strings";

export type Document = Pick<SavedReport, "title" | "report" | "summary">;

export function ExportButton({ title, report, summary }: Document): ReactNode {
  async function save(): Promise<void> {
    const path = await shell.chooseSavePath(`${title.replace(/[\\/:*?"<>|]/g, "-")}.md`);
    if (!path) return;
    await call("export_report", { title, report, summary, path });
    toast({ slot: "export", message: s.exported, detail: path });
  }
  return <IconButton icon={Upload} label={s.export} onClick={() => save().catch(toastFailure)} />;
}

export function Summary({ text }: { text: string }): ReactNode {
  return (
    <section className="report-summary" aria-label={s.summary}>
      <Markdown text={restyleDates(text)} />
    </section>
  );
}
