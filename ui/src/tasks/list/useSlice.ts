import {
  keepPreviousData,
  type QueryKey,
  type UseQueryResult,
  useQuery,
} from "@tanstack/react-query";
import { useState } from "react";
import type { TaskQuery } from "../../ipc/bindings";
import { call } from "../../ipc/call";
import { queryClient } from "../../ipc/queries";
import { useSelected, useStore } from "../../lib/store";
import { lingering } from "../changes";
import { opened } from "../state";
import { keepRow, type Slice } from "./layout";

const STEP = 60;
const LIMIT = 4 * STEP;
const PREFETCHED_MS = 1000;

/** The offset of a slice that reaches well to both sides of a task. */
export function offsetAround(index: number): number {
  return Math.max(Math.floor(index / STEP) - 1, 0) * STEP;
}

function sliceOf(
  query: TaskQuery,
  offset: number,
): { queryKey: QueryKey; queryFn: () => Promise<Slice> } {
  return {
    queryKey: ["list_tasks", "slice", query, offset],
    queryFn: async (): Promise<Slice> => ({
      ...(await call("list_tasks", { query: { ...query, offset, limit: LIMIT } })),
      offset,
    }),
  };
}

/** Asks for the top of a list that is about to be drawn. */
export function prefetchSlice(query: TaskQuery): void {
  void queryClient.prefetchQuery({ ...sliceOf(query, 0), gcTime: PREFETCHED_MS });
}

/**
 * The tasks near the viewport, with the totals of the whole list. They come in one reply, so rows
 * and groups always agree. The slice holds still while ticked tasks linger.
 */
export function useSlice(
  query: TaskQuery,
  offset: number,
): { slice: Slice | undefined; request: UseQueryResult<Slice> } {
  const request = useQuery({
    ...sliceOf(query, offset),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const holding = useSelected(lingering, (ticks) => ticks.size > 0);
  const open = useStore(opened);
  const { data } = request;
  const [shown, setShown] = useState({ data, open, slice: data });
  const held = holding && shown.slice?.offset === data?.offset;
  if (held || (shown.data === data && shown.open === open)) return { slice: shown.slice, request };
  const slice = shown.slice && data ? keepRow(shown.slice, data, open) : data;
  setShown({ data, open, slice });
  return { slice, request };
}
