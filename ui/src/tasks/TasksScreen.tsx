import { ArrowLeft, Ellipsis, Search } from "lucide-react";
import { type ReactNode, useMemo, useRef } from "react";
import { arriving, showScreen } from "../app/layout";
import { ScreenHeader } from "../app/ScreenHeader";
import { useWantedFocus } from "../app/useWantedFocus";
import { IconButton } from "../components/Button";
import { Menu } from "../components/Menu";
import { formatDate } from "../i18n/dates";
import { today } from "../i18n/environment";
import type { TaskFields } from "../ipc/bindings";
import { useCall } from "../ipc/queries";
import { useStore } from "../lib/store";
import { QuickAdd } from "../quick-add/QuickAdd";
import { RefreshNote } from "../week/Notes";
import { PlanButton } from "../week/PlanButton";
import { UntilFirstTask } from "../welcome/UntilFirstTask";
import { BulkBar } from "./BulkBar";
import { defaultsOf } from "./defaults";
import { pointToAdded } from "./events";
import { ActiveFilters, FilterMenu } from "./filters/Filters";
import { savedFilterMenu } from "./filters/saved";
import { s as filterStrings } from "./filters/strings";
import { useSavedFilter } from "./filters/useSavedFilter";
import { moveCursor } from "./list/cursor";
import { TaskList } from "./list/TaskList";
import { keyOf, titleOf, typeOf, viewList } from "./lists";
import { projectNamed } from "./overview";
import { canAddWith, projectMenu } from "./projects";
import { currentList, refine, refinement, showList } from "./state";
import { s } from "./strings";
import { useProjectName } from "./useProjectName";
import "./tasks.css";

export function TasksScreen(): ReactNode {
  const list = useStore(currentList);
  const overview = useCall("overview", {});
  const day = today();
  const narrowing = useStore(refinement);
  const defaults = useMemo(() => defaultsOf(list, day, narrowing), [list, day, narrowing]);
  const project = list.kind === "project" ? projectNamed(list.name, overview.data) : undefined;
  useSavedFilter(list);
  useProjectName(list, narrowing);

  const date =
    typeOf(list) === "today" && formatDate(day, { weekday: "long", month: "long", day: "numeric" });
  const back = list.kind === "filter" && list.from !== "tasks" && (
    <IconButton icon={ArrowLeft} label={s.back} onClick={arriving(() => showScreen(list.from))} />
  );
  return (
    <>
      <ScreenHeader
        title={titleOf(list)}
        detail={project?.archived ? s.archived : date || undefined}
        lead={back}
      >
        {typeOf(list) === "today" && <PlanButton />}
        <FilterMenu list={list} />
        {project && (
          <Menu items={projectMenu(project)}>
            <IconButton icon={Ellipsis} label={s.projectMenu} />
          </Menu>
        )}
        {list.kind === "saved" && (
          <Menu items={savedFilterMenu(list.saved)}>
            <IconButton icon={Ellipsis} label={filterStrings.savedMenu} />
          </Menu>
        )}
      </ScreenHeader>
      <div className="column list-top">
        {list.kind === "search" && <SearchField />}
        {canAddWith(defaults) && <AddField defaults={defaults} />}
        <ActiveFilters list={list} />
        {["today", "upcoming"].includes(typeOf(list)) && <RefreshNote />}
      </div>
      <UntilFirstTask>
        <TaskList key={keyOf(list)} list={list} project={project} />
      </UntilFirstTask>
      <BulkBar />
    </>
  );
}

function AddField({ defaults }: { defaults: TaskFields }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  useWantedFocus("quick-add", input);
  return (
    <QuickAdd
      input={input}
      defaults={defaults}
      chord="N"
      onAdded={({ receipt }) => pointToAdded(receipt)}
      onLeave={() => input.current?.blur()}
      onDown={() => moveCursor(1)}
    />
  );
}

function SearchField(): ReactNode {
  const current = useStore(refinement);
  const input = useRef<HTMLInputElement>(null);
  useWantedFocus("search", input);
  return (
    <div className="search-field">
      <Search />
      <input
        ref={input}
        type="search"
        className="grow"
        aria-label={s.searchLabel}
        placeholder={s.searchPlaceholder}
        value={current.text ?? ""}
        onChange={(event) => refine({ ...current, text: event.target.value })}
        onKeyDown={(event) => {
          if (event.key === "Escape" && current.text) refine({ ...current, text: "" });
          else if (event.key === "Escape") showList(viewList("inbox"));
          else if (event.key === "ArrowDown" || event.key === "Enter") moveCursor(1);
          else return;
          event.preventDefault();
        }}
      />
    </div>
  );
}
