import { createStore, rememberedStore } from "../lib/store";

/** "tasks", or the id of a registered screen. */
export const screen = rememberedStore("screen", "tasks");
export const assistantPane = rememberedStore<"hidden" | "beside" | "full">("assistant", "beside");
export const sidebarFolded = rememberedStore("sidebar-folded", false);

/** The name of what should take focus as soon as it is on screen. */
export const wantedFocus = createStore<"title" | "quick-add" | "search" | "composer" | null>(null);

export function showScreen(id: string): void {
  screen.set(id);
  if (assistantPane.get() === "full") assistantPane.set("beside");
}

/** Goes somewhere, and takes focus along: the next key belongs to what is now shown. */
export function arriving(show: () => void): () => void {
  return () => {
    show();
    wantedFocus.set("title");
  };
}

/** For a control of the chat that goes away when it is used, and must not take focus with it. */
export function thenCompose(act: () => unknown): () => void {
  return () => {
    act();
    wantedFocus.set("composer");
  };
}

// A screen that is slow to load must not take focus from someone who has moved on.
for (const type of ["input", "pointerdown"])
  addEventListener(type, () => wantedFocus.get() === "title" && wantedFocus.set(null));
