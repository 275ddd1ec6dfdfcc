// axe-core, in both themes.

import { readFile } from "node:fs/promises";
import { ROOT } from "./stage.js";

const AXE = await readFile(`${ROOT}/ui/node_modules/axe-core/axe.min.js`, "utf8");

/** Runs in the page, and returns the serious and critical findings. */
async function audit() {
  const root = document.documentElement;
  const scope = document.querySelector("[role=dialog]") ?? document;
  const found = [];
  // A theme changes nothing but colours.
  const themes = { light: {}, dark: { runOnly: ["color-contrast", "link-in-text-block"] } };
  for (const [theme, rules] of Object.entries(themes)) {
    let result;
    // The page puts its own theme back whenever it reads the settings.
    while (!result || root.dataset.theme !== theme) {
      root.dataset.theme = theme;
      for (const motion of document.getAnimations()) {
        if (motion.effect.getComputedTiming().endTime < Infinity) motion.finish();
      }
      result = await window.axe.run(scope, { resultTypes: ["violations"], ...rules });
    }
    for (const { id, impact, nodes } of result.violations) {
      if (!["serious", "critical"].includes(impact)) continue;
      found.push(...nodes.map(({ html }) => `${id} (${theme}): ${html.slice(0, 160)}`));
    }
  }
  return found;
}

export async function findingsOn(page) {
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(AXE);
  return page.evaluate(audit);
}
