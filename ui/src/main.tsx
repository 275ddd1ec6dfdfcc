import "./styles/index.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { App } from "./app/App";
import { beginLaunch } from "./app/launch";
import { listeners } from "./app/registry";
import { hasUnsaved } from "./chat/outbox";
import { privateChat } from "./chat/state";
import { onEvent } from "./ipc/call";
import { queryClient, refreshOnChange } from "./ipc/queries";
import { mount } from "./lib/mount";

onEvent((event) => {
  for (const listener of [refreshOnChange, ...listeners]) listener(event);
});

beginLaunch();
mount(
  <QueryClientProvider client={queryClient}>
    <App />
  </QueryClientProvider>,
  () => privateChat.get() !== null || hasUnsaved(),
);
