import { strings } from "../../i18n/strings";

export const s = strings({
  title: ["Built-in model", "内置模型"],
  builtIn: ["Built in", "内置"],
  about: [
    "The built-in model is free and needs no account or key. It runs on this computer, even offline, so your chats stay private. It’s good for everyday requests about your tasks.",
    "内置模型免费，无需账号或密钥。它在这台电脑上运行，离线也能用，对话不会发给任何服务商。适合处理日常的任务请求。",
  ],
  sizes: (download: string, onDisk: string) => [
    `${download} to download, ${onDisk} once installed`,
    `需下载 ${download}，安装后占用 ${onDisk}`,
  ],
  onDisk: (size: string) => [`${size} on disk`, `占用磁盘 ${size}`],
  get: ["Download the built-in model", "下载内置模型"],
  download: ["Download", "下载"],
  recommended: ["Recommended", "推荐"],
  models: ["Built-in models", "内置模型列表"],
  chooseFile: ["Choose a GGUF file…", "选择 GGUF 文件…"],
  ownModel: ["Your own model file", "你自己的模型文件"],
  ownModelHint: [
    "Factotum uses the file from its current location, without copying it.",
    "Factotum 会直接使用原文件，不会复制。",
  ],

  gettingReady: ["Your assistant is getting ready", "助手正在准备中"],
  gettingReadyHint: [
    "You can chat as soon as the model is ready. In the meantime, add tasks in the list as usual.",
    "模型准备好后即可开始对话。在此之前，你可以照常在列表中添加任务。",
  ],

  pause: ["Pause", "暂停"],
  resume: ["Resume", "继续下载"],
  cancel: ["Cancel the download", "取消下载"],
  cancelTitle: (name: string) => [`Cancel the download of ${name}?`, `要取消下载 ${name} 吗？`],
  cancelBody: [
    "The part that has already been downloaded will be deleted to free up space.",
    "已下载的部分将被删除，以释放空间。",
  ],
  discard: ["Delete the download", "删除已下载的部分"],
  remove: (name: string) => [`Remove ${name}…`, `移除 ${name}…`],
  removeBody: (size: string) => [
    `This frees ${size}. Your chats stay, and you can download the model again.`,
    `这会释放 ${size} 空间。对话会保留，之后也可以重新下载。`,
  ],
  forgetBody: [
    "Factotum will stop using this model. Your model file and your chats won’t be deleted.",
    "Factotum 将不再使用这个模型。模型文件和对话都不会被删除。",
  ],
  useMirror: ["Use a mirror…", "使用镜像…"],
  progress: ["The built-in model’s progress", "内置模型的进度"],
  partOf: (done: string, all: string) => [`${done} of ${all}`, `${done} / ${all}`],
  preparingHint: ["This takes a few minutes.", "这需要几分钟。"],
  warmingHint: ["Almost ready. This takes a minute or two.", "即将完成，还需要一两分钟。"],
  waitingHint: [
    "The model is being downloaded by a command in a terminal.",
    "终端中的命令正在下载这个模型。",
  ],
});

export const stages = strings({
  paused: (name: string) => [`${name} is paused`, `${name} 已暂停`],
  waiting: (name: string) => [`Waiting for ${name}`, `正在等待 ${name}`],
  downloading: (name: string) => [`Downloading ${name}`, `正在下载 ${name}`],
  preparing: (name: string) => [`Preparing ${name}`, `正在准备 ${name}`],
  warming_up: (name: string) => [`Warming up ${name}`, `正在预热 ${name}`],
});
