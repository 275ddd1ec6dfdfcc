import { createStore, rememberedStore, type Store } from "../lib/store";

/** "tasks", or the id of a registered screen. */
export const screen = rememberedStore("screen", "tasks");
export const sidebarFolded = rememberedStore("sidebar-folded", false);

type Pane = "hidden" | "beside" | "full";

const hasModel = createStore(true);
const paneWithModel = rememberedStore<Pane>("assistant", "beside");
const paneWithoutModel = rememberedStore<Pane>("assistant-without-model", "hidden");

function paneInForce(): Store<Pane> {
  return hasModel.get() ? paneWithModel : paneWithoutModel;
}

/** Remembered apart for when there is no model, so closing an idle pane does not close it for good. */
export const assistantPane: Store<Pane> = {
  get: () => paneInForce().get(),
  set: (pane) => paneInForce().set(pane),
  subscribe(listener) {
    const stops = [hasModel, paneWithModel, paneWithoutModel].map((it) => it.subscribe(listener));
    return () => {
      for (const stop of stops) stop();
    };
  },
};

/** A pane that was opened to set up a model stays open when the model arrives. */
export function setHasModel(isThere: boolean): void {
  const pane = assistantPane.get();
  const arrives = isThere && !hasModel.get();
  if (arrives && pane !== "hidden") paneWithModel.set(pane);
  hasModel.set(isThere);
  if (arrives) paneWithoutModel.set("hidden");
}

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
