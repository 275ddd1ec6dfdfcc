import { useSyncExternalStore } from "react";

/** A value that lives outside React, so that actions and events can read and change it too. */
export interface Store<T> {
  get(): T;
  set(value: T): void;
  subscribe(listener: () => void): () => void;
}

export function createStore<T>(initial: T): Store<T> {
  let value = initial;
  const listeners = new Set<() => void>();
  return {
    get: () => value,
    set(next: T): void {
      if (Object.is(next, value)) return;
      value = next;
      for (const listener of listeners) listener();
    },
    subscribe(listener: () => void): () => void {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

/** A store that outlasts a restart. For how the window was left, never for the user's data. */
export function rememberedStore<T>(
  key: string,
  initial: T,
  toSave: (value: T) => T = (value) => value,
): Store<T> {
  const saved = localStorage.getItem(key);
  const store = createStore<T>(saved === null ? initial : JSON.parse(saved));
  store.subscribe(() => localStorage.setItem(key, JSON.stringify(toSave(store.get()))));
  return store;
}

export function useStore<T>(store: Store<T>): T {
  return useSyncExternalStore(store.subscribe, store.get);
}

/** Renders again only when the selected part changes. */
export function useSelected<T, Part>(store: Store<T>, select: (value: T) => Part): Part {
  return useSyncExternalStore(store.subscribe, () => select(store.get()));
}

export function withMembers<T>(set: ReadonlySet<T>, members: T[], present: boolean): Set<T> {
  const next = new Set(set);
  for (const member of members) {
    if (present) next.add(member);
    else next.delete(member);
  }
  return next;
}
