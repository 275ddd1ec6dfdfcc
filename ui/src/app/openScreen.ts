import { currentSection, sections } from "../settings/sections";
import { VIEWS, viewList } from "../tasks/lists";
import { showList } from "../tasks/state";
import { followPlanLink } from "../week/state";
import { showScreen } from "./layout";

/** Follows a reply's link, such as `settings/tools` or `plan/2027-03-10`. It may be made up. */
export function openScreen(path: string): void {
  const [screen = "", section] = path.split("/");
  const view = VIEWS.find((view) => view === (screen === "tasks" ? section : screen));
  if (section && sections.some(({ id }) => id === section)) currentSection.set(section);
  if (screen === "plan") followPlanLink(section);
  else if (view) showList(viewList(view));
  else showScreen(screen);
}
