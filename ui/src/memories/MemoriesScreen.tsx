import { keepPreviousData, useMutation } from "@tanstack/react-query";
import { Brain, Ellipsis, Eraser, Info, Plus, Search, Settings, Upload } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ScreenHeader } from "../app/ScreenHeader";
import { Button, IconButton } from "../components/Button";
import { SearchBox } from "../components/Fields";
import { Form } from "../components/Form";
import { Menu, type MenuItem } from "../components/Menu";
import { Empty, FailureNotice, Pending } from "../components/States";
import { toast, toastFailure } from "../components/toasts";
import { common } from "../i18n/common";
import { number } from "../i18n/strings";
import type { Memory } from "../ipc/bindings";
import { call, shell } from "../ipc/call";
import { useCall } from "../ipc/queries";
import { useSettled } from "../lib/useSettled";
import { SearchOffer } from "../search/SearchOffer";
import { showSettings } from "../settings/actions";
import { askToForget } from "./Forget";
import { MemoryRow } from "./MemoryRow";
import { Proposal } from "./Proposal";
import { setMemorySettings } from "./settings";
import { s } from "./strings";

const PAGE = 100;

async function exportAll(): Promise<void> {
  const path = await shell.chooseSavePath("memories.json");
  if (!path) return;
  toast({
    slot: "export",
    message: s.exported(await call("export_memories", { path })),
    detail: path,
  });
}

function menu(): MenuItem[] {
  return [
    { label: s.export, icon: Upload, run: () => exportAll().catch(toastFailure) },
    { label: s.settings, icon: Settings, run: () => showSettings("memory") },
    { label: `${s.forgetAll}…`, icon: Eraser, run: () => askToForget(null) },
  ];
}

function AddField(): ReactNode {
  const [text, setText] = useState("");
  const adding = useMutation({
    mutationFn: (text: string) => call("add_memory", { text }),
    onSuccess: (_, added) =>
      setText((now) => (now.startsWith(added) ? now.slice(added.length) : now)),
  });
  return (
    <Form
      className="column stack tight screen-bar"
      onSubmit={() => {
        if (text.trim() && !adding.isPending) adding.mutate(text);
      }}
    >
      <div className="inline">
        <label className="input search-box">
          <Plus className="step-done" />
          <input
            className="grow"
            aria-label={s.add}
            placeholder={s.addPlaceholder}
            value={text}
            onChange={(event) => {
              setText(event.target.value);
              if (adding.error) adding.reset();
            }}
          />
        </label>
        {text.trim() && (
          <Button type="submit" look="primary">
            {common.save}
          </Button>
        )}
      </div>
      {adding.error && <FailureNotice failure={adding.error} />}
    </Form>
  );
}

function Rows({ memories }: { memories: Memory[] }): ReactNode {
  const [shown, setShown] = useState(PAGE);
  return (
    <>
      <ul className="entries" aria-label={s.saved}>
        {memories.slice(0, shown).map((memory) => (
          <MemoryRow key={memory.id} memory={memory} />
        ))}
      </ul>
      {memories.length > shown && (
        <Button onClick={() => setShown(shown + PAGE)}>
          {s.showMore(Math.min(PAGE, memories.length - shown))}
        </Button>
      )}
    </>
  );
}

export default function MemoriesScreen(): ReactNode {
  const [typed, setTyped] = useState("");
  const search = useSettled(typed.trim()) || null;
  const request = useCall("memories", { search }, { placeholderData: keepPreviousData, gcTime: 0 });
  const proposals = useCall("memory_proposals", {}).data ?? [];
  const off = useCall("memory_settings", {}).data?.enabled === false;
  const memories = request.data;
  const none = memories?.length === 0 && !typed && !request.isPlaceholderData;
  return (
    <>
      <ScreenHeader
        title={s.memories}
        detail={memories?.length ? number(memories.length) : undefined}
      >
        <Menu items={menu()}>
          <IconButton icon={Ellipsis} label={s.options} />
        </Menu>
      </ScreenHeader>
      <AddField />
      <div className="screen-body">
        <div className="column stack memories">
          {off && (
            <div className="notice" role="note">
              <Info />
              <p className="grow">{s.off}</p>
              <button
                type="button"
                className="link"
                onClick={() => setMemorySettings({ enabled: true })}
              >
                {s.turnOn}
              </button>
            </div>
          )}
          {proposals.length > 0 && (
            <section aria-label={s.waiting}>
              <h3 className="list-heading">{s.waiting}</h3>
              <div className="stack tight">
                {proposals.map((memory) => (
                  <Proposal key={memory.id} memory={memory} apart />
                ))}
              </div>
            </section>
          )}
          {!memories && <Pending query={request} />}
          {none && proposals.length === 0 && (
            <Empty icon={Brain} title={s.emptyTitle} hint={s.emptyHint} />
          )}
          {memories && !none && (
            <>
              <div className="stack tight">
                <div className="inline">
                  <h3 className="list-heading grow">{s.saved}</h3>
                  <SearchBox label={s.search} value={typed} onChange={setTyped} />
                </div>
                {memories.length > 0 ? (
                  <Rows memories={memories} />
                ) : (
                  <Empty icon={Search} title={common.noMatch} hint={common.noMatchHint} />
                )}
              </div>
              <SearchOffer />
            </>
          )}
        </div>
      </div>
    </>
  );
}
