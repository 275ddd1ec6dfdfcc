import { ChevronDown } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import { SidebarLink } from "../app/SidebarLink";
import { Menu } from "../components/Menu";
import { common } from "../i18n/common";
import { useStore } from "../lib/store";
import { currentSection, GROUPS, sections } from "./sections";
import { groupNames, s } from "./strings";

const grouped = GROUPS.map((group) => ({
  group,
  members: sections.filter((section) => section.group === group),
}));

export function SectionList(): ReactNode {
  const current = useStore(currentSection);
  return (
    <nav className="settings-list" aria-label={s.sections}>
      {grouped.map(({ group, members }) => (
        <Fragment key={group}>
          {group !== "app" && <h2 className="sidebar-heading">{groupNames[group]}</h2>}
          {members.map(({ id, title, icon }) => (
            <SidebarLink
              key={id}
              icon={icon}
              label={title()}
              current={id === current}
              onClick={() => currentSection.set(id)}
            />
          ))}
        </Fragment>
      ))}
    </nav>
  );
}

/** Takes the list's place where there is no room for it. */
export function SectionMenu(): ReactNode {
  const current = useStore(currentSection);
  const title = sections.find(({ id }) => id === current)?.title() ?? "";
  const items = grouped.flatMap(({ group, members }) => [
    ...(group === "app" ? [] : [groupNames[group]]),
    ...members.map(({ id, title, icon }) => ({
      label: title(),
      icon,
      checked: id === current,
      run: () => currentSection.set(id),
    })),
  ]);
  return (
    <Menu items={items}>
      <button
        type="button"
        className="button settings-menu"
        aria-label={common.labelled(s.sections, title)}
      >
        {title}
        <ChevronDown />
      </button>
    </Menu>
  );
}
