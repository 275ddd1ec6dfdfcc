import type { ComponentProps } from "react";
import { showOverlay } from "../components/Dialog";
import { SourceDialog } from "../components/SourceDialog";
import { common } from "../i18n/common";
import type { CaseCandidate, OwnCase } from "../ipc/bindings";
import { call } from "../ipc/call";
import { s } from "./strings";

function show(props: Omit<ComponentProps<typeof SourceDialog>, "label" | "hint">): void {
  showOverlay(<SourceDialog label={s.caseText} hint={s.caseHint} {...props} />);
}

export function writeCase(starter: string): void {
  show({
    title: s.newCase,
    original: starter,
    save: (text) => call("save_case", { id: null, text }),
  });
}

export function editCase({ id, name, text: original }: OwnCase): void {
  show({
    title: common.editTitle(name),
    original,
    stored: true,
    save: (text) => call("save_case", { id, text }),
  });
}

export function reviewCandidate({ turn, draft }: CaseCandidate): void {
  show({
    title: s.reviewTitle,
    original: draft,
    action: s.accept,
    save: (text) => call("accept_candidate", { turn, text }),
  });
}
