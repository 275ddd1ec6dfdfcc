import { ChevronDown, type LucideIcon, Wrench } from "lucide-react";
import type { ReactNode } from "react";
import { SidebarLink } from "../app/SidebarLink";
import { Menu } from "../components/Menu";
import { common } from "../i18n/common";
import { useStore } from "../lib/store";
import { currentSection, type Section, sections } from "./sections";
import { s, sectionNames } from "./strings";

interface Entry {
  label: string;
  icon: LucideIcon;
  checked: boolean;
  run: () => void;
}

function membersOf(group: Section["group"]): Section[] {
  return sections.filter((section) => section.group === group);
}

function isAdvanced(section: string): boolean {
  return membersOf("advanced").some(({ id }) => id === section);
}

function entriesOf(group: Section["group"], current: string): Entry[] {
  return membersOf(group).map(({ id, icon }) => ({
    label: sectionNames[id],
    icon,
    checked: id === current,
    run: () => currentSection.set(id),
  }));
}

function advancedEntry(current: string): Entry {
  const checked = isAdvanced(current);
  const run = (): void => currentSection.set(checked ? current : "agents");
  return { label: s.advanced, icon: Wrench, checked, run };
}

function link({ label, icon, checked, run }: Entry): ReactNode {
  return <SidebarLink key={label} icon={icon} label={label} current={checked} onClick={run} />;
}

export function SectionList(): ReactNode {
  const current = useStore(currentSection);
  return (
    <nav className="settings-list" aria-label={s.sections}>
      {entriesOf("app", current).map(link)}
      <h2 className="sidebar-heading">{s.assistantGroup}</h2>
      {entriesOf("assistant", current).map(link)}
      <div className="settings-advanced">{link(advancedEntry(current))}</div>
    </nav>
  );
}

/** Takes the list's place where there is no room for it. */
export function SectionMenu(): ReactNode {
  const current = useStore(currentSection);
  const app = entriesOf("app", current);
  const rest = [...entriesOf("assistant", current), advancedEntry(current)];
  const title = [...app, ...rest].find(({ checked }) => checked)?.label ?? "";
  return (
    <Menu items={[...app, s.assistantGroup, ...rest]}>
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

/** The pages under Advanced, shown while one of them is open. */
export function AdvancedTabs(): ReactNode {
  const current = useStore(currentSection);
  if (!isAdvanced(current)) return null;
  return (
    <div className="column">
      <nav className="settings-tabs" aria-label={s.advanced}>
        {entriesOf("advanced", current).map(({ label, checked, run }) => (
          <button
            key={label}
            type="button"
            aria-current={checked ? "page" : undefined}
            onClick={run}
          >
            {label}
          </button>
        ))}
      </nav>
    </div>
  );
}
