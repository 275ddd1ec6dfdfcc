import { number, plural, strings } from "../i18n/strings";

export const s = strings({
  attach: ["Attach files", "添加附件"],
  attachments: ["Attachments", "附件"],
  attached: (name: string) => [`Attached: ${name}`, `已附上：${name}`],
  detach: (name: string) => [`Remove ${name}`, `移除 ${name}`],
  drop: ["Drop to attach", "松开即可添加附件"],
  dropHint: [
    "Text, PDF, Word, Excel, PowerPoint, emails and pictures",
    "支持文本、PDF、Word、Excel、PowerPoint、邮件和图片",
  ],
  pasted: ["Pasted picture", "粘贴的图片"],

  made: ["Files from this reply", "本次回复生成的文件"],
  open: ["Open", "打开"],
  openFile: (name: string) => [`Open ${name}`, `打开 ${name}`],
  saveCopy: (name: string) => [`Save a copy of ${name}`, `另存 ${name}`],
  saved: (name: string) => [`Saved “${name}”`, `已保存“${name}”`],

  folders: ["Folders the assistant can use", "助手可以使用的文件夹"],
  foldersHint: [
    "The assistant can use these folders and the files in the current chat. Any other file needs your approval.",
    "助手可以使用这些文件夹和当前对话中的文件，使用其他文件需经你允许。",
  ],
  addFolder: ["Add a folder…", "添加文件夹…"],
  noFolders: [
    "No folders yet. Add one, then ask “What does my lease say about notice?” or “Total these receipts”.",
    "还没有文件夹。添加后就可以问“租约里对提前退租是怎么规定的？”或“算一下这些收据的总额”。",
  ],
  access: ["Access", "权限"],
  readOnly: ["Read only", "只读"],
  writable: ["Read and write", "可读写"],
  readOnlyHint: [
    "The assistant can read files here but can’t change them. What it reads is sent to your model.",
    "助手可以读取这里的文件，但不能修改。读到的内容会发送给模型。",
  ],
  writableHint: [
    "The assistant shows you each edit before making it. Commands that you allow can also change files here.",
    "助手修改文件前会先请你确认。你允许运行的命令也可以修改这里的文件。",
  ],
  asNotes: ["Search as notes", "作为笔记搜索"],
  asNotesHint: [
    "Lets the assistant search the documents in this folder. The index stays on this computer and updates automatically.",
    "让助手可以搜索此文件夹中的文档。索引保存在本机，并会自动更新。",
  ],
  revoke: (name: string) => [`Stop sharing ${name}`, `不再共享 ${name}`],
  revoked: (name: string) => [
    `The assistant can no longer use “${name}”`,
    `助手已无法再使用“${name}”`,
  ],
  indexing: ["Indexing", "正在建立索引"],
  looking: ["Looking for documents…", "正在查找文档…"],
  progress: (done: number, all: number) => [
    `Indexing ${number(done)} of ${number(all)}`,
    `正在建立索引：${number(done)} / ${number(all)}`,
  ],
  documents: (count: number) => [
    `${plural(count, "document")} can be searched`,
    `可搜索 ${number(count)} 篇文档`,
  ],
  skipped: (count: number) => [
    `${plural(count, "file")} fully or partly skipped`,
    `${number(count)} 个文件被全部或部分跳过`,
  ],
});
