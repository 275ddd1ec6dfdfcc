import { Ellipsis, FileArchive, FolderCog, FolderInput, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ScreenHeader } from "../app/ScreenHeader";
import { Button, IconButton } from "../components/Button";
import { Dialog, showOverlay } from "../components/Dialog";
import { SearchBox } from "../components/Fields";
import { Menu, type MenuItem } from "../components/Menu";
import { FailureNotice, Pending } from "../components/States";
import { toast, toastFailure } from "../components/toasts";
import { common } from "../i18n/common";
import { language } from "../i18n/environment";
import { say } from "../i18n/strings";
import type { SkillRow, SkillSource } from "../ipc/bindings";
import { call, shell } from "../ipc/call";
import { useCall } from "../ipc/queries";
import { matches } from "../lib/matches";
import { useSettled } from "../lib/useSettled";
import { SearchOffer } from "../search/SearchOffer";
import { Folders } from "./Folders";
import { Routing } from "./Routing";
import { NewSkillDialog } from "./SkillDialogs";
import { SkillEntry } from "./SkillEntry";
import { s, sourceNames } from "./strings";
import "./skills.css";

const SOURCES: SkillSource[] = ["own", "folder", "built_in"];

async function importFrom(path: string | null): Promise<void> {
  if (!path) return;
  const { imported, skipped } = await call("import_skills", { path });
  const message = s.imported(imported.length);
  if (skipped.length === 0) {
    toast({
      slot: "skills",
      message,
      detail: common.list(imported.map(({ title }) => say(title))),
    });
    return;
  }
  showOverlay(
    <Dialog title={message} shape="medium">
      <p className="muted">{s.skipped}</p>
      {skipped.map(({ name, reason }) => (
        <div key={name} className="stack tight">
          <h3>{name}</h3>
          <FailureNotice failure={reason} />
        </div>
      ))}
    </Dialog>,
  );
}

function menu(): MenuItem[] {
  return [
    {
      label: s.importFolder,
      icon: FolderInput,
      run: () => shell.chooseFolder().then(importFrom).catch(toastFailure),
    },
    {
      label: s.importFile,
      icon: FileArchive,
      run: () => shell.chooseFile().then(importFrom).catch(toastFailure),
    },
    { label: `${s.folders}…`, icon: FolderCog, run: () => showOverlay(<Folders />) },
  ];
}

function Shelves({ skills, query }: { skills: SkillRow[]; query: string }): ReactNode {
  const found = skills.filter(({ name, title, summary, triggers }) =>
    matches([name, say(title), say(summary), ...triggers].join(" "), query),
  );
  return SOURCES.map((source) => {
    const rows = found
      .filter((skill) => skill.source === source)
      .sort((one, other) => say(one.title).localeCompare(say(other.title), language.get()));
    if (rows.length === 0 && (query || source !== "own")) return null;
    return (
      <section key={source}>
        <h3 className="list-heading">{sourceNames[source]}</h3>
        {rows.length === 0 ? (
          <p className="notice quiet muted">{s.noneOwn}</p>
        ) : (
          <ul className="entries" aria-label={sourceNames[source]}>
            {rows.map((skill) => (
              <SkillEntry key={skill.id} skill={skill} />
            ))}
          </ul>
        )}
      </section>
    );
  });
}

export default function SkillsScreen(): ReactNode {
  const [typed, setTyped] = useState("");
  const query = useSettled(typed.trim());
  const request = useCall("list_skills", {});
  const skills = request.data;
  return (
    <>
      <ScreenHeader title={s.skills}>
        <Menu items={menu()}>
          <IconButton icon={Ellipsis} label={s.options} />
        </Menu>
      </ScreenHeader>
      <div className="column inline screen-bar">
        <SearchBox
          label={s.tryPhrase}
          placeholder={s.tryPlaceholder}
          value={typed}
          onChange={setTyped}
        />
        <Button icon={Plus} onClick={() => showOverlay(<NewSkillDialog />)}>
          {s.create}
        </Button>
      </div>
      {skills ? (
        <div key={query ? "found" : "all"} className="screen-body">
          <div className="column stack">
            {query && <Routing query={query} />}
            {(query || skills.some(({ source }) => source !== "built_in")) && <SearchOffer />}
            <Shelves skills={skills} query={query} />
          </div>
        </div>
      ) : (
        <Pending query={request} />
      )}
    </>
  );
}
