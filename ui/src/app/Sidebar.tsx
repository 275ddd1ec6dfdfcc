import { Command } from "lucide-react";
import type { ReactNode } from "react";
import icon from "../../../icons/icon.svg";
import { Keys } from "../components/Button";
import { useStore } from "../lib/store";
import { ListLinks } from "../tasks/ListLinks";
import { screen } from "./layout";
import { screens, visit } from "./registry";
import { SidebarLink } from "./SidebarLink";
import { s } from "./strings";
import { showPalette } from "./windowActions";
import "./sidebar.css";

export function Sidebar(): ReactNode {
  const current = useStore(screen);
  return (
    <nav className="sidebar" aria-label={s.sidebar}>
      <div className="sidebar-brand">
        <img src={icon} alt="" />
        <span className="sidebar-words">Factotum</span>
      </div>
      <div className="sidebar-lists">
        <ListLinks />
      </div>
      <div className="sidebar-foot">
        {screens.map((each) => (
          <SidebarLink
            key={each.id}
            icon={each.icon}
            label={each.title()}
            current={each.id === current}
            onClick={() => visit(each)}
          />
        ))}
        <SidebarLink icon={Command} label={s.commands} onClick={showPalette}>
          <Keys chord="Mod+K" />
        </SidebarLink>
      </div>
    </nav>
  );
}
