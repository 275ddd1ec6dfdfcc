import { number, strings } from "../i18n/strings";

// Apart from the others, since these are loaded with the first screen.
export const s = strings({
  cleaning: ["Erasing it from the backups…", "正在从备份中清除…"],
  progress: (done: number, total: number) => [
    `${number(done)} of ${number(total)} done. You can carry on, or quit.`,
    `已完成 ${number(done)}/${number(total)}。你可以继续使用，也可以退出。`,
  ],
  failed: [
    "Something that you erased is still in a backup, though no restore brings it back.",
    "你清除的内容仍留在某个备份中，但不会因恢复备份而重现。",
  ],
  again: ["Try again", "重试"],
});
