import { number, plural, strings } from "../i18n/strings";

export const s = strings({
  model: ["Search model", "搜索模型"],
  modelHint: [
    "Finds skills, tools, memories and chats by meaning, in both English and Chinese. The model runs on this computer.",
    "按含义查找技能、工具、记忆和对话，中英文均可。该模型在这台电脑上运行。",
  ],
  byKeywords: [
    "The model isn’t downloaded, so search uses keywords only.",
    "尚未下载，目前只按关键词搜索。",
  ],
  ready: ["Search uses both meaning and keywords.", "搜索会同时匹配含义和关键词。"],
  indexing: (count: number) => [
    `Indexing: ${plural(count, "item")} left.`,
    `正在建立索引，还剩 ${number(count)} 条。`,
  ],
  download: (megabytes: string) => [`Download (${megabytes} MB)`, `下载（${megabytes} MB）`],
  downloading: ["Downloading the search model", "正在下载搜索模型"],
  removeTitle: ["Remove the search model?", "要移除搜索模型吗？"],
  removeBody: [
    "Search will use keywords only until you download the model again.",
    "重新下载之前，将只按关键词搜索。",
  ],
  keptIn: ["Location", "保存位置"],
  offer: ["Search by meaning too?", "要同时按含义搜索吗？"],
  offerBody: (source: string) => [
    `Download a model from ${source} to find things even when you use different words. You download it once, and it runs on this computer.`,
    `从 ${source} 下载一个模型后，即使用词不同也能搜到。只需下载一次，模型在这台电脑上运行。`,
  ],
  decline: ["No thanks", "不用了"],
  otherSource: ["Use a mirror…", "使用镜像…"],

  phrases: ["Trigger phrases", "触发短语"],
  addPhrase: ["Add a trigger phrase", "添加触发短语"],
  phrasePlaceholder: ["What you would say to ask for it", "想用它时你会怎么说"],
  removePhrase: (phrase: string) => [`Remove “${phrase}”`, `移除“${phrase}”`],
  keepPhrase: (phrase: string) => [`Add “${phrase}”`, `添加“${phrase}”`],
  inFile: ["From the skill’s file", "来自技能文件"],
  draft: ["Suggest", "帮我写"],
  draftHint: ["Ask the chat model to suggest phrases", "让对话模型写几条短语"],
  keepAll: ["Add all", "全部添加"],
});
