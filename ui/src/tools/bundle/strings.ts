import { strings } from "../../i18n/strings";

export const s = strings({
  installTitle: (name: string) => [`Install ${name}`, `安装 ${name}`],
  updateTitle: (name: string) => [`Update ${name}`, `更新 ${name}`],
  install: ["Install", "安装"],
  update: ["Update", "更新"],
  installed: (name: string) => [`Installed ${name}`, `已安装 ${name}`],
  updated: (name: string) => [`Updated ${name}`, `已更新 ${name}`],
  importAgain: ["Import it again…", "重新导入…"],
  bundle: ["Bundle", "扩展包"],
  version: ["Version", "版本"],
  replacing: (version: string, old: string) => [
    `${version} (replaces ${old})`,
    `${version}（替换 ${old}）`,
  ],
  author: ["Author", "作者"],
  unverified: (author: string) => [`${author} (not verified)`, `${author}（未经验证）`],
  warning: [
    "This command will run on this computer with your permissions. Install the bundle only if you trust it.",
    "以下命令会以你的权限在这台电脑上运行。请只安装你信任的扩展包。",
  ],
  optional: (title: string) => [`${title} (optional)`, `${title}（可选）`],
  keychain: ["Stored in the system keychain.", "保存在系统钥匙串中。"],
  oneOnEachLine: ["Enter one per line.", "每行填写一个。"],
  choose: ["Choose…", "选择…"],
  add: ["Add…", "添加…"],
  removeBody: [
    "The server will be stopped, and its passwords and keys will be deleted from the keychain. Its files will be deleted too, including any data it saved in its own folder.",
    "服务器将停止运行，其密码和密钥会从钥匙串中删除。它的文件及保存在其文件夹中的数据也会一并删除。",
  ],
});
