import { toast, toastFailure } from "../components/toasts";
import { call, shell } from "../ipc/call";
import { nameOf } from "./paths";
import { s } from "./strings";

export function openFile(path: string): void {
  shell.openFile(path).catch(toastFailure);
}

export async function saveCopy(path: string): Promise<void> {
  try {
    const to = await shell.chooseSavePath(nameOf(path));
    if (to === null) return;
    await call("save_copy", { path, to });
    toast({ slot: "files", message: s.saved(nameOf(to)) });
  } catch (error) {
    toastFailure(error);
  }
}
