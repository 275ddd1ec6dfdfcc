import { plural, strings } from "../i18n/strings";

export const s = strings({
  builtIn: ["Built in", "内置"],
  broken: ["Not loaded", "未能加载"],
  warnings: (count: number) => [plural(count, "warning"), `${count} 条警告`],
  goToLine: (line: number) => [`Go to line ${line}`, `转到第 ${line} 行`],
  file: ["File", "文件内容"],
  editTitle: (name: string) => [`Edit ${name}`, `编辑 ${name}`],
  copyHint: [
    "Saving makes your own copy, which takes the built-in one’s place. Delete the copy to get the original back.",
    "保存后会生成你自己的副本，并取代内置版本。删除副本即可恢复原样。",
  ],
  deleteTitle: (name: string) => [`Delete ${name}?`, `删除 ${name}？`],
  deleteBody: ["Its file is deleted for good.", "它的文件将被永久删除。"],
});
