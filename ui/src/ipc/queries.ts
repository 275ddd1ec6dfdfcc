import {
  QueryClient,
  type UseQueryOptions,
  type UseQueryResult,
  useQuery,
} from "@tanstack/react-query";
import { type Event, type Failure, READERS, type Topic } from "./bindings";
import { type Args, call, type Name, type Reply } from "./call";

declare module "@tanstack/react-query" {
  interface Register {
    defaultError: Failure;
  }
}

// The core is local and says when something changes, so nothing is retried or goes stale by age.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { staleTime: Number.POSITIVE_INFINITY, retry: false, networkMode: "always" },
    mutations: { networkMode: "always" },
  },
});

type Options<N extends Name> = Omit<UseQueryOptions<Reply<N>>, "queryKey" | "queryFn">;

/** A command's reply, kept up to date. */
export function useCall<N extends Name>(
  name: N,
  args: Args<N>,
  options?: Options<N>,
): UseQueryResult<Reply<N>> {
  return useQuery({ queryKey: [name, args], queryFn: () => call(name, args), ...options });
}

/** Asks for a reply that a component is about to need. */
export function prefetch<N extends Name>(name: N, args: Args<N>): void {
  void queryClient.prefetchQuery({ queryKey: [name, args], queryFn: () => call(name, args) });
}

/** The last reply to a command, for code outside components. */
export function cached<N extends Name>(name: N, args: Args<N>): Reply<N> | undefined {
  return queryClient.getQueryData([name, args]);
}

export function setCached<N extends Name>(name: N, args: Args<N>, reply: Reply<N>): void {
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
