import { number, strings } from "../i18n/strings";

// Apart from the others, since these are loaded with the first screen.
export const s = strings({
  cleaning: ["Erasing it from your backups…", "正在从备份中清除…"],
  progress: (done: number, total: number) => [
    `${number(done)} of ${number(total)} done. You can keep working, or quit Factotum.`,
    `已完成 ${number(done)}/${number(total)}。你可以继续使用，也可以退出。`,
  ],
  failed: [
    "Something you erased couldn’t be removed from one of your backups. Restoring that backup won’t bring it back.",
    "你清除的内容未能从某个备份中删除。即使恢复该备份，这些内容也不会重新出现。",
  ],
  again: ["Try again", "重试"],
});
