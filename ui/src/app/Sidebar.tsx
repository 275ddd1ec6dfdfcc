import { ChevronUp, Command, Ellipsis, Search } from "lucide-react";
import type { ReactNode } from "react";
import icon from "../../../icons/icon.svg";
import { IconButton } from "../components/Button";
import { Menu } from "../components/Menu";
import { useStore } from "../lib/store";
import { AttentionLinks } from "../sync/AttentionLinks";
import { startSearch } from "../tasks/actions";
import { useIsCurrent } from "../tasks/sidebar/ListLink";
import { ListLinks } from "../tasks/sidebar/ListLinks";
import { s as taskStrings } from "../tasks/strings";
import { screen } from "./layout";
import { screens, visit } from "./registry";
import { SidebarLink } from "./SidebarLink";
import { s } from "./strings";
import { showPalette } from "./windowActions";
import "./sidebar.css";

function LinksAmongLists(): ReactNode {
  const current = useStore(screen);
  return screens
    .filter((each) => each.link === "lists")
    .map((each) => (
      <SidebarLink
        key={each.id}
        icon={each.icon}
        label={each.title()}
        current={each.id === current}
        onClick={() => visit(each)}
      />
    ));
}

/** While one of its screens is open, the button shows that screen. */
function MoreMenu(): ReactNode {
  const current = useStore(screen);
  const inMenu = screens.filter((each) => each.link === undefined);
  const open = inMenu.find((each) => each.id === current);
  const items = inMenu.map((each) => ({
    label: each.title(),
    icon: each.icon,
    checked: each === open,
    run: () => visit(each),
  }));
  const Icon = open?.icon ?? Ellipsis;
  const name = open ? s.moreShowing(open.title()) : s.more;
  return (
    <div className="sidebar-link sidebar-more" data-current={open !== undefined}>
      <Menu items={items}>
        <button type="button" aria-label={name} title={name} aria-current={open && "page"}>
          <Icon />
          <span className="sidebar-words grow clip">{open?.title() ?? s.more}</span>
          {open && <ChevronUp className="sidebar-words" />}
        </button>
      </Menu>
    </div>
  );
}

function Foot(): ReactNode {
  const current = useStore(screen);
  return (
    <div className="sidebar-foot">
      <AttentionLinks />
      <div className="sidebar-tools">
        <MoreMenu />
        <IconButton icon={Command} label={s.commands} chord="Mod+K" onClick={showPalette} />
        {screens
          .filter((each) => each.link === "foot")
          .map((each) => (
            <IconButton
              key={each.id}
              icon={each.icon}
              label={each.title()}
              chord={each.chord}
              aria-current={each.id === current ? "page" : undefined}
              onClick={() => visit(each)}
            />
          ))}
      </div>
    </div>
  );
}

export function Sidebar(): ReactNode {
  return (
    <nav className="sidebar" aria-label={s.sidebar}>
      <div className="sidebar-brand">
        <img className="sidebar-words" src={icon} alt="" />
        <span className="sidebar-words grow">Factotum</span>
        <IconButton
          icon={Search}
          label={taskStrings.search}
          chord="/"
          aria-current={useIsCurrent({ kind: "search" }) ? "page" : undefined}
          onClick={startSearch}
        />
      </div>
      <div className="sidebar-lists">
        <ListLinks afterUpcoming={<LinksAmongLists />} />
      </div>
      <Foot />
    </nav>
  );
}
