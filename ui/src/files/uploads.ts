/** Turns what the user chose, dropped or pasted into files to send with a message. */

import type { Failure, Upload } from "../ipc/bindings";
import { call } from "../ipc/call";
import { s } from "./strings";

/** The core has the last word. This only spares the page from reading what it would refuse. */
const LARGEST_MIB = 20;

function tooLarge(name: string): Failure {
  return {
    code: "too_large",
    message: {
      en: `“${name}” is larger than ${LARGEST_MIB} MB.`,
      zh: `“${name}”超过了 ${LARGEST_MIB} MB。`,
    },
    suggestion: {
      en: "Attach a smaller file, or just the part you need.",
      zh: "请添加较小的文件，或只添加需要的部分。",
    },
  };
}

function unreadable(name: string): Failure {
  return {
    code: "unreadable",
    message: { en: `“${name}” could not be read.`, zh: `无法读取“${name}”。` },
    suggestion: {
      en: "Check that the file opens on your computer, then attach it again.",
      zh: "请确认该文件可以正常打开，然后重新添加。",
    },
  };
}

export function fromFile(file: File): Promise<Upload> {
  const { name, size } = file;
  return new Promise((resolve, reject) => {
    if (size > LARGEST_MIB * 2 ** 20) return reject(tooLarge(name));
    const reader = new FileReader();
    reader.onload = () => resolve({ name, data: String(reader.result).replace(/^[^,]*,?/, "") });
    reader.onerror = () => reject(unreadable(name));
    reader.readAsDataURL(file);
  });
}

export function fromPath(path: string): Promise<Upload> {
  return call("read_upload", { path });
}

/** WebKitGTK keeps pictures and copied files out of a paste event, but lets the page read them. */
async function fromClipboard(): Promise<Promise<Upload>[]> {
  const [item] = await navigator.clipboard.read();
  if (item?.types.includes("image/png"))
    return [fromFile(new File([await item.getType("image/png")], `${s.pasted}.png`))];
  if (!item?.types.includes("text/uri-list")) return [];
  const urls = (await (await item.getType("text/uri-list")).text()).split(/\r?\n/);
  return urls
    .filter((url) => url.startsWith("file:"))
    .map((url) => fromPath(decodeURIComponent(new URL(url).pathname)));
}

/** The files in a paste, or null if it is text. A spreadsheet's cells come with a picture too. */
export function fromPaste(pasted: DataTransfer): Promise<Promise<Upload>[]> | null {
  const files = [...pasted.files];
  const text = pasted.getData("text/plain");
  if (text && !files.some(({ name }) => text.includes(name))) return null;
  return files.length > 0 ? Promise.resolve(files.map(fromFile)) : fromClipboard();
}
