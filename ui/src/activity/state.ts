import { createStore } from "../lib/store";

export const activityView = createStore<"log" | "statistics">("log");
