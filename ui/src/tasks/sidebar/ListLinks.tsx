import { Plus } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import { IconButton } from "../../components/Button";
import { contextMenu } from "../../components/ContextMenu";
import { common } from "../../i18n/common";
import { number } from "../../i18n/strings";
import type { ProjectRow } from "../../ipc/bindings";
import { useCall } from "../../ipc/queries";
import { savedFilterMenu } from "../filters/saved";
import { s as filterStrings } from "../filters/strings";
import { VIEWS, viewList } from "../lists";
import { askNewProject } from "../projects";
import { s } from "../strings";
import { ListLink, useIsCurrent } from "./ListLink";
import { ProjectLink } from "./ProjectLink";
import { Section } from "./Section";

function ProjectLinks({ projects }: { projects: ProjectRow[] }): ReactNode {
  return projects.map((project) => <ProjectLink key={project.name} project={project} />);
}

/** The sidebar's views, projects, saved filters and tags. */
export function ListLinks({ afterUpcoming }: { afterUpcoming: ReactNode }): ReactNode {
  const { data: overview } = useCall("overview", {});
  const { projects = [], filters = [], tags = [], overdue = 0 } = overview ?? {};
  const archived = projects.filter((project) => project.archived);
  const showsWaiting = useIsCurrent(viewList("waiting")) || Boolean(overview?.waiting);
  return (
    <>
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
      <Section
        id="projects"
        title={s.projects}
        action={<IconButton icon={Plus} label={s.newProject} onClick={askNewProject} />}
      >
        <ProjectLinks projects={projects.filter((project) => !project.archived)} />
      </Section>
      {filters.length > 0 && (
        <Section id="filters" title={filterStrings.savedFilters}>
          {filters.map(({ filter: saved, count }) => (
            <ListLink
              key={saved.id}
              list={{ kind: "saved", saved }}
              count={count}
              {...contextMenu(common.optionsFor(saved.name), () => savedFilterMenu(saved))}
            />
          ))}
        </Section>
      )}
      {tags.length > 0 && (
        <Section id="tags" title={s.tags}>
          {tags.map(({ name, open }) => (
            <ListLink key={name} list={{ kind: "tag", name }} count={open} />
          ))}
        </Section>
      )}
      {archived.length > 0 && (
        <Section id="archived" title={s.archived}>
          <ProjectLinks projects={archived} />
        </Section>
      )}
    </>
  );
}
