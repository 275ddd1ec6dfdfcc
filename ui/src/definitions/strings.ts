import { strings } from "../i18n/strings";

export const s = strings({
  builtIn: ["Built in", "内置"],
  broken: ["Not loaded", "未能加载"],
  file: ["File", "文件内容"],
  copyHint: [
    "Saving creates your own copy, which is used instead of the built-in version. Delete your copy to go back to the original.",
    "保存后会生成你自己的副本，并取代内置版本。删除副本即可恢复原样。",
  ],
  deleteBody: ["The file will be permanently deleted.", "对应的文件将被永久删除。"],
});
