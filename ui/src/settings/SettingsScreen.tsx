import { type ReactNode, useRef } from "react";
import { ScreenHeader } from "../app/ScreenHeader";
import { Boundary, Pending } from "../components/States";
import { useCall } from "../ipc/queries";
import { useStore } from "../lib/store";
import { AdvancedTabs, SectionList, SectionMenu } from "./SectionList";
import { useWantedSetting } from "./search/wanted";
import { currentSection, sections } from "./sections";
import { s } from "./strings";
import "./settings.css";

export default function SettingsScreen(): ReactNode {
  const current = useStore(currentSection);
  const settings = useCall("settings", {});
  const Section = sections.find(({ id }) => id === current)?.component;
  const page = useRef<HTMLDivElement>(null);
  useWantedSetting(page);
  return (
    <div className="settings">
      <ScreenHeader
        title={s.settings}
        detail={settings.data && `Factotum ${settings.data.version}`}
      >
        <SectionMenu />
      </ScreenHeader>
      <div className="settings-panes">
        <SectionList />
        <div ref={page} className="settings-page">
          <AdvancedTabs />
          <div key={current} className="screen-body">
            <div className="column">
              <Boundary>
                {Section && settings.data ? (
                  <Section settings={settings.data} />
                ) : (
                  <Pending query={settings} />
                )}
              </Boundary>
            </div>
          </div>
        </div>
      </div>
    </div>
  );
}
