import {
  QueryClient,
  type UseQueryOptions,
  type UseQueryResult,
  useQuery,
} from "@tanstack/react-query";
import type { Event, Failure, Replies, Topic } from "./bindings";
import { type Args, call, type Name } from "./call";

declare module "@tanstack/react-query" {
  interface Register {
    defaultError: Failure;
  }
}

/** The replies that each kind of change makes out of date. */
const READERS: Record<Exclude<Topic, "all">, Name[]> = {
  tasks: [
    "trial_figures",
    "case_candidates",
    "routines",
    "overview",
    "list_tasks",
    "task",
    "report",
    "saved_reports",
    "turns",
  ],
  chats: [
    "statistics",
    "trial_figures",
    "case_candidates",
    "routines",
    "chats",
    "turns",
    "turn",
    "holder",
    "questions",
    "loaded_skill",
    "search_chats",
    "whole_result",
    "plan",
  ],
  settings: [
    "estimate_evaluation",
    "routines",
    "suggested_routines",
    "settings",
    "providers",
    "provider_choices",
    "tools",
    "route",
    "search_model",
    "context_settings",
    "spending",
    "month_of_use",
    "inspect",
  ],
  activity: ["activity", "statistics", "trial_figures"],
  servers: ["servers"],
  skills: ["list_skills", "skill_folders", "route", "trials", "set_aside_versions", "routines"],
  folders: ["folders", "note_folders"],
  hooks: ["hooks"],
  backups: ["backups"],
  agents: ["agents", "holder"],
  workflows: ["workflows", "workflow_runs", "routines"],
  routines: ["routines", "suggested_routines"],
  evaluation: [
    "bad_turns",
    "evaluations",
    "evaluation",
    "compare_evaluations",
    "estimate_evaluation",
    "case_candidates",
    "own_cases",
  ],
  usage: ["month_of_use", "inspect"],
  memories: ["memories", "memory_proposals", "turn_memories", "memory_settings"],
};

// The core is local and says when something changes, so nothing is retried or goes stale by age.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { staleTime: Number.POSITIVE_INFINITY, retry: false, networkMode: "always" },
    mutations: { networkMode: "always" },
  },
});

type Options<N extends Name> = Omit<UseQueryOptions<Replies[N]>, "queryKey" | "queryFn">;

/** A command's reply, kept up to date. */
export function useCall<N extends Name>(
  name: N,
  args: Args<N>,
  options?: Options<N>,
): UseQueryResult<Replies[N]> {
  return useQuery({ queryKey: [name, args], queryFn: () => call(name, args), ...options });
}

/** Asks for a reply that a component is about to need. */
export function prefetch<N extends Name>(name: N, args: Args<N>): void {
  void queryClient.prefetchQuery({ queryKey: [name, args], queryFn: () => call(name, args) });
}

/** The last reply to a command, for code outside components. */
export function cached<N extends Name>(name: N, args: Args<N>): Replies[N] | undefined {
  return queryClient.getQueryData([name, args]);
}

export function setCached<N extends Name>(name: N, args: Args<N>, reply: Replies[N]): void {
  queryClient.setQueryData([name, args], reply);
}

export async function refresh(...names: Name[]): Promise<void> {
  await Promise.all(
    names.map(async (name) => {
      // Invalidating alone would let a first fetch, begun before the change, stand as the answer.
      await queryClient.cancelQueries({ queryKey: [name] });
      await queryClient.invalidateQueries({ queryKey: [name] });
    }),
  );
}

export function refreshTopic(topic: Topic): Promise<void> {
  if (topic !== "all") return refresh(...READERS[topic]);
  // Something may have been forgotten, so no earlier reply may stay behind.
  queryClient.removeQueries({ type: "inactive" });
  queryClient.getMutationCache().clear();
  return refresh(...new Set(Object.values(READERS).flat()));
}

export function refreshOnChange(event: Event): void {
  if (event.type === "changed") void refreshTopic(event.topic);
}
