import type { ReactNode } from "react";
import type { ServerView, VariableView } from "../ipc/bindings";
import { lineOf } from "./commandLine";
import { s } from "./strings";

function shown({ value, missing, unreadable }: VariableView): string {
  if (unreadable) return s.valueUnreadable;
  return missing ? s.noValue : (value ?? "••••••");
}

/** All that decides what a server runs or reaches, with nothing cut short. */
export function Launch({
  endpoint,
  variables,
  headers,
}: Pick<ServerView, "endpoint" | "variables" | "headers">): ReactNode {
  const more = [
    ...(endpoint.kind === "command" && endpoint.cwd ? [`${s.folder}: ${endpoint.cwd}`] : []),
    ...variables.map((variable) => `${variable.name}=${shown(variable)}`),
    ...headers.map((header) => `${header.name}: ${shown(header)}`),
  ];
  return (
    <div className="verbatim launch">
      <p>{lineOf(endpoint)}</p>
      {more.length > 0 && <p className="muted">{more.join("\n")}</p>}
    </div>
  );
}
