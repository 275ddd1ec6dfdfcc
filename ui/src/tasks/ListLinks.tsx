import { ChevronDown, ChevronRight, Plus, Search } from "lucide-react";
import { Fragment, type ReactNode, useState } from "react";
import { screen } from "../app/layout";
import { SidebarLink } from "../app/SidebarLink";
import { IconButton, Keys } from "../components/Button";
import { number } from "../i18n/strings";
import type { ProjectRow } from "../ipc/bindings";
import { useCall } from "../ipc/queries";
import { useStore } from "../lib/store";
import { startSearch } from "./actions";
import { dropTarget } from "./list/drag";
import { iconOf, keyOf, type List, titleOf, VIEWS, viewList } from "./lists";
import { listTarget } from "./listTarget";
import { askNewProject } from "./projects";
import { currentList, showList } from "./state";
import { s } from "./strings";

function useIsCurrent(list: List): boolean {
  const current = useStore(currentList);
  return useStore(screen) === "tasks" && keyOf(current) === keyOf(list);
}

function ListLink({
  list,
  count,
  children,
}: {
  list: List;
  count?: number;
  children?: ReactNode;
}): ReactNode {
  return (
    <SidebarLink
      ref={dropTarget(listTarget(list))}
      icon={iconOf(list)}
      label={titleOf(list)}
      count={count}
      lettered={list.kind !== "view"}
      current={useIsCurrent(list)}
      onClick={() => showList(list)}
    >
      {children}
    </SidebarLink>
  );
}

function ProjectLinks({ projects }: { projects: ProjectRow[] }): ReactNode {
  return projects.map(({ name, open }) => (
    <ListLink key={name} list={{ kind: "project", name }} count={open} />
  ));
}

/** The sidebar's views, projects and tags. */
export function ListLinks({ afterUpcoming }: { afterUpcoming: ReactNode }): ReactNode {
  const { data: overview } = useCall("overview", {});
  const [archiveOpen, setArchiveOpen] = useState(false);
  const { projects = [], tags = [], overdue = 0 } = overview ?? {};
  const archived = projects.filter((project) => project.archived);
  const showsWaiting = useIsCurrent(viewList("waiting")) || Boolean(overview?.waiting);
  return (
    <>
      <SidebarLink
        icon={Search}
        label={s.search}
        current={useIsCurrent({ kind: "search" })}
        onClick={startSearch}
      >
        <Keys chord="/" />
      </SidebarLink>
      {VIEWS.filter((view) => view !== "waiting" || showsWaiting).map((view) => (
        <Fragment key={view}>
          <ListLink list={viewList(view)} count={view === "done" ? undefined : overview?.[view]}>
            {view === "today" && overdue > 0 && (
              <span className="sidebar-overdue" title={s.overdue}>
                {number(overdue)}
              </span>
            )}
          </ListLink>
          {view === "upcoming" && afterUpcoming}
        </Fragment>
      ))}
      <div className="sidebar-heading">
        <span className="sidebar-words">{s.projects}</span>
        <IconButton icon={Plus} label={s.newProject} onClick={askNewProject} />
      </div>
      <ProjectLinks projects={projects.filter((project) => !project.archived)} />
      {archived.length > 0 && (
        <SidebarLink
          icon={archiveOpen ? ChevronDown : ChevronRight}
          label={s.archived}
          aria-expanded={archiveOpen}
          onClick={() => setArchiveOpen(!archiveOpen)}
        />
      )}
      {archiveOpen && <ProjectLinks projects={archived} />}
      {tags.length > 0 && (
        <div className="sidebar-heading">
          <span className="sidebar-words">{s.tags}</span>
        </div>
      )}
      {tags.map(({ name, open }) => (
        <ListLink key={name} list={{ kind: "tag", name }} count={open} />
      ))}
    </>
  );
}
