import { keepPreviousData } from "@tanstack/react-query";
import type { Reply } from "../../ipc/call";
import { useCall } from "../../ipc/queries";

interface Reading<Value> {
  read: Value | undefined;
  /** It is still of the words before the last keystroke. */
  isBehind: boolean;
}

/** What the core makes of the words in a picker's field, if it can read them. */
export function useReading<Name extends "read_date" | "read_length">(
  command: Name,
  text: string,
): Reading<Reply<Name>> {
  const { data, isPlaceholderData } = useCall<"read_date" | "read_length">(
    command,
    { text },
    { enabled: text !== "", gcTime: 0, placeholderData: keepPreviousData },
  );
  return {
    read: text ? (data as Reply<Name> | undefined) : undefined,
    isBehind: isPlaceholderData,
  };
}
