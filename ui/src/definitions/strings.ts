import { strings } from "../i18n/strings";

export const s = strings({
  builtIn: ["Built in", "内置"],
  broken: ["Not loaded", "未能加载"],
  file: ["File", "文件内容"],
  copyHint: [
    "Saving makes your own copy, which takes the built-in one’s place. Delete the copy to get the original back.",
    "保存后会生成你自己的副本，并取代内置版本。删除副本即可恢复原样。",
  ],
  deleteBody: ["Its file is deleted for good.", "它的文件将被永久删除。"],
});
