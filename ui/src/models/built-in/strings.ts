import { strings } from "../../i18n/strings";

export const s = strings({
  title: ["Built in: private, no key", "内置模型：私密，无需密钥"],
  builtIn: ["Built in", "内置"],
  about: [
    "It runs on this computer and works offline, so no provider sees your chats. It suits everyday requests about your tasks.",
    "它在这台电脑上运行，离线也能用，对话不会发给任何服务商。适合处理日常的任务请求。",
  ],
  sizes: (download: string, onDisk: string) => [
    `${download} to download, ${onDisk} on disk`,
    `需下载 ${download}，占用磁盘 ${onDisk}`,
  ],
  needs: (space: string, source: string) => [
    `It comes from ${source} with the search model, and needs ${space} of free space while it is set up. You can use Factotum in the meantime.`,
    `它会连同搜索模型一起从 ${source} 下载，安装期间需要 ${space} 可用空间。下载时可以照常使用 Factotum。`,
  ],
  onDisk: (size: string) => [`${size} on disk`, `占用磁盘 ${size}`],
  alreadyHere: (name: string) => [
    `${name} is already on this computer.`,
    `${name} 已经在这台电脑上了。`,
  ],
  start: ["Download and start", "下载并开始使用"],
  startNow: ["Start", "开始使用"],
  get: ["Get the built-in model", "获取内置模型"],
  download: ["Download", "下载"],
  recommended: ["Recommended", "推荐"],
  models: ["Built-in models", "内置模型列表"],
  chooseFile: ["Choose a GGUF file…", "选择 GGUF 文件…"],
  ownModel: ["A model of your own", "你自己的模型"],
  ownModelHint: ["The file is used where it is.", "直接使用原文件，不会复制。"],

  pause: ["Pause", "暂停"],
  resume: ["Resume", "继续"],
  cancel: ["Cancel the download", "取消下载"],
  cancelTitle: (name: string) => [`Cancel the download of ${name}?`, `要取消下载 ${name} 吗？`],
  cancelBody: [
    "What has been downloaded so far is deleted, which frees its space.",
    "已下载的部分将被删除，以释放空间。",
  ],
  discard: ["Delete the download", "删除已下载的部分"],
  remove: (name: string) => [`Remove ${name}…`, `移除 ${name}…`],
  removeBody: (size: string) => [
    `This frees ${size}. Your chats stay, and you can download the model again.`,
    `这会释放 ${size} 空间。对话会保留，之后也可以重新下载。`,
  ],
  forgetBody: [
    "Factotum stops using it. Your file and your chats stay where they are.",
    "Factotum 将不再使用它。你的文件和对话都会保留。",
  ],
  useMirror: ["Use a mirror…", "使用镜像…"],
  progress: ["The built-in model’s progress", "内置模型的进度"],
  partOf: (done: string, all: string) => [`${done} of ${all}`, `${done} / ${all}`],
  preparingHint: ["This takes a few minutes.", "这需要几分钟。"],
  warmingHint: ["Almost ready. This takes a minute or two.", "即将完成，还需要一两分钟。"],
  waitingHint: ["It is being downloaded in a terminal.", "它正在终端中下载。"],
});

export const stages = strings({
  paused: (name: string) => [`${name} is paused`, `${name} 已暂停`],
  waiting: (name: string) => [`Waiting for ${name}`, `正在等待 ${name}`],
  downloading: (name: string) => [`Downloading ${name}`, `正在下载 ${name}`],
  preparing: (name: string) => [`Preparing ${name}`, `正在准备 ${name}`],
  warming_up: (name: string) => [`Warming up ${name}`, `正在预热 ${name}`],
});
