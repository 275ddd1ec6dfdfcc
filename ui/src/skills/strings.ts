import { number, plural, strings } from "../i18n/strings";

export const s = strings({
  skills: ["Skills", "技能"],
  create: ["New skill", "新建技能"],
  options: ["Import and folders", "导入与文件夹"],
  importFolder: ["Import a folder…", "导入文件夹…"],
  importFile: ["Import a zip or a file…", "导入压缩包或文件…"],
  imported: (count: number) => [
    `Imported ${plural(count, "skill")}`,
    `已导入 ${number(count)} 个技能`,
  ],
  skipped: ["These skills were not imported:", "以下技能未导入："],
  folders: ["Skill folders", "技能文件夹"],
  foldersHint: [
    "If two skills have the same name, Factotum uses your own first, then one from these folders, then the built-in one.",
    "名称相同时，优先使用你自己的技能，其次是这些文件夹中的技能，最后是内置技能。",
  ],
  addFolder: ["Add a folder…", "添加文件夹…"],

  tryPhrase: ["Try a phrase", "试一句话"],
  tryPlaceholder: ["Try a phrase, or find a skill", "试一句话，或查找技能"],
  wouldChoose: ["What would be chosen", "会选中什么"],
  wouldLoad: (name: string) => [`“${name}” would start automatically.`, `“${name}”会自动启用。`],
  wouldOffer: [
    "No skill would start automatically. The assistant could choose from these:",
    "不会自动启用技能。助手可以从这些中选择：",
  ],
  wouldNothing: [
    "No skill or tool matches. To make one match, add these words to its trigger phrases.",
    "没有匹配的技能或工具。可以把这句话添加为某个技能的触发短语。",
  ],
  skill: ["Skill", "技能"],
  tool: ["Tool", "工具"],
  notSent: ["Weak match", "匹配度低"],

  noneOwn: [
    "A skill is a set of instructions for a job that you do often. Write one, or import some.",
    "技能就是为常做的事写好的一套指令。可以自己写一个，也可以导入。",
  ],
  broken: ["Could not be loaded", "无法加载"],
  typeToStart: ["Start it with", "启用方式"],
  onlyByCommand: ["This skill never starts automatically.", "不会自动启用。"],
  use: ["Use in the chat", "在对话中使用"],
  editCopy: ["Edit a copy", "编辑副本"],
  deleteBody: [
    "The skill, its files and any other versions of it will be permanently deleted.",
    "该技能及其文件和其他版本将被永久删除。",
  ],

  name: ["Name", "名称"],
  nameHint: ["What you type after / in the chat.", "在对话中输入 / 加这个名称即可启用。"],
  when: ["When to use it", "何时使用"],
  whenPlaceholder: ["Use when the user wants to pack for a trip", "当用户想为旅行收拾行李时使用"],
  whenHint: [
    "In under 50 words, say when this skill is useful. The assistant uses this to choose the skill.",
    "用不超过 80 个字说明适用场景。助手会据此选用这个技能。",
  ],
  instructions: ["Instructions", "指令"],
  instructionsPlaceholder: [
    "What the assistant should do, step by step",
    "助手应该怎么做，一步步写清楚",
  ],
  copyHint: [
    "Saving creates your own copy, which Factotum uses instead of the original.",
    "保存后会生成你自己的副本，并代替原技能使用。",
  ],
  otherFiles: (names: string) => [`Also in its folder: ${names}`, `文件夹中还有：${names}`],
});

export const sourceNames = strings({
  own: ["Your own", "我的技能"],
  folder: ["From other folders", "来自其他文件夹"],
  built_in: ["Built in", "内置"],
});

/** Of a trial. */
export const t = strings({
  tryFirst: ["Try it first", "先试用"],
  tryHint: [
    "“Try it first” keeps the old version, so that you can compare the two before you choose.",
    "选择“先试用”会保留旧版本，方便你对比两者后再决定。",
  ],
  restart: ["Try this version", "试用此版本"],
  restartHint: [
    "This replaces the version on trial and resets its statistics. The replaced version is kept under “Versions set aside”.",
    "这会替换正在试用的版本，并重新统计数据。被替换的版本会保留在“已搁置的版本”中。",
  ],
  editNew: ["Edit the new version", "编辑新版本"],
  onTrial: ["On trial", "试用中"],
  trialOf: (name: string) => [`Trial of ${name}`, `${name} 的试用`],
  share: ["New version’s share", "新版本的使用比例"],
  noUses: [
    "Errors, undos and speed show here once the skill is used. A chat keeps the version that it began with.",
    "使用该技能后，这里会显示出错、撤销和耗时情况。同一对话始终使用同一版本。",
  ],
  fewUses: [
    "There are too few uses so far to tell which version is better.",
    "使用次数还少，差异可能只是偶然。",
  ],
  figures: ["The two versions in use", "两个版本的使用情况"],
  old: ["Old version", "旧版本"],
  new: ["New version", "新版本"],
  uses: ["Uses", "使用次数"],
  errors: ["Had an error", "出过错"],
  undone: ["Changes undone", "更改被撤销"],
  time: ["Typical time", "典型耗时"],
  onCases: ["Test cases", "测试用例"],
  onCasesOf: (name: string) => [`Test cases for ${name}`, `${name} 的用例对比`],
  noCases: [
    "This skill has no test cases yet. Write one, or try the new version in some of your chats.",
    "该技能还没有测试用例。可以新建一个，或在部分对话中试用新版本。",
  ],
  compare: ["Compare", "开始对比"],
  testingOld: ["Testing the old version (1 of 2)", "正在测试旧版本（1/2）"],
  testingNew: ["Testing the new version (2 of 2)", "正在测试新版本（2/2）"],
  verdict: (old: number, changed: number, total: number) => [
    `The old version passed ${old} of ${total}, and the new one ${changed}.`,
    `共 ${total} 个用例，旧版本通过 ${old} 个，新版本通过 ${changed} 个。`,
  ],
  seeCases: ["See each case", "逐个查看"],
  promote: ["Use new version", "使用新版本"],
  rollBack: ["Keep old version", "保留旧版本"],
  promoted: (name: string) => [`${name} now uses the new version`, `${name} 已改用新版本`],
  rolledBack: (name: string) => [`${name} keeps the old version`, `${name} 继续使用旧版本`],
  keptAside: [
    "You can find the other version under the skill, in “Versions set aside”.",
    "另一个版本已搁置，可在该技能下找到。",
  ],
  setAside: ["Versions set aside", "已搁置的版本"],
  open: ["Open…", "打开…"],
  deleteVersion: ["Delete this version", "删除此版本"],
  deleteVersionBody: ["This version will be permanently deleted.", "此版本将被永久删除。"],
});

export const shareNames = strings({
  none: ["None", "不用"],
  tenth: ["10%", "10%"],
  half: ["50%", "50%"],
  all: ["All", "全部"],
});

export const asideNames = strings({
  replaced: ["Replaced", "已被取代"],
  tried: ["Tried, not kept", "试用后未采用"],
});
