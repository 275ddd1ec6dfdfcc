import { number, plural, strings } from "../i18n/strings";

export const s = strings({
  label: ["New task", "新任务"],
  placeholder: ["Add a task", "添加任务"],
  example: ["Try: Call Li fri 3pm #Work @phone p1", "试试：周五下午3点给小李打电话 #工作 @电话 p1"],
  keepAsText: (phrase: string) => [`Keep “${phrase}” as text`, `将“${phrase}”保留为文字`],
  addMany: (count: number) => [`Add ${plural(count, "task")}`, `添加 ${number(count)} 项任务`],
  pasteAsOne: ["Paste as one line", "粘贴为一行"],
  add: ["Add", "添加"],
});
