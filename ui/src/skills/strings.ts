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
  skipped: ["These were left out:", "以下技能未导入："],
  folders: ["Skill folders", "技能文件夹"],
  foldersHint: [
    "Where names clash, your own skill is used, then one from these folders, then the built-in one.",
    "名称相同时，优先使用你自己的技能，其次是这些文件夹中的技能，最后是内置技能。",
  ],
  addFolder: ["Add a folder…", "添加文件夹…"],

  tryPhrase: ["Try a phrase", "试一句话"],
  tryPlaceholder: ["Try a phrase, or find a skill", "试一句话，或查找技能"],
  wouldChoose: ["What would be chosen", "会选中什么"],
  wouldLoad: (name: string) => [`${name} would start by itself.`, `${name} 会自动启用。`],
  wouldOffer: [
    "No skill would start by itself. The assistant would be offered these:",
    "不会自动启用技能。助手可以从这些中选择：",
  ],
  wouldNothing: [
    "Nothing is close enough. A trigger phrase can teach it your words.",
    "没有足够接近的技能或工具。可以添加触发短语，让它认得你的说法。",
  ],
  skill: ["Skill", "技能"],
  tool: ["Tool", "工具"],
  notSent: ["Too weak", "不够接近"],

  noneOwn: [
    "A skill is a set of instructions for a job that you do often. Write one, or import some.",
    "技能就是为常做的事写好的一套指令。可以自己写一个，也可以导入。",
  ],
  broken: ["Could not be loaded", "无法加载"],
  typeToStart: ["Start it with", "启用方式"],
  onlyByCommand: ["Never starts by itself.", "不会自动启用。"],
  use: ["Use in the chat", "在对话中使用"],
  editCopy: ["Edit a copy", "编辑副本"],
  deleteBody: [
    "The skill, its files and any other versions of it are deleted for good.",
    "该技能及其文件和其他版本将被永久删除。",
  ],

  name: ["Name", "名称"],
  nameHint: ["What you type after / in the chat.", "在对话中输入 / 加这个名称即可启用。"],
  when: ["When to use it", "何时使用"],
  whenPlaceholder: ["Use when the user wants to pack for a trip", "当用户想为旅行收拾行李时使用"],
  whenHint: [
    "Say when someone would want it, in under 50 words. This is how it is found.",
    "用不超过 80 个字写明什么时候会用到它。助手靠这句话找到它。",
  ],
  instructions: ["Instructions", "指令"],
  instructionsPlaceholder: [
    "What the assistant should do, step by step",
    "助手应该怎么做，一步步写清楚",
  ],
  copyHint: [
    "Saving makes your own copy, which is used in its place.",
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
    "This takes the place of the version on trial, which is set aside. The figures start again.",
    "它将取代正在试用的版本，后者会被搁置保留，数据重新统计。",
  ],
  editNew: ["Edit the new version", "编辑新版本"],
  onTrial: ["On trial", "试用中"],
  trialOf: (name: string) => [`Trial of ${name}`, `${name} 的试用`],
  share: ["New version’s share", "新版本的使用比例"],
  noUses: [
    "Errors, undos and speed show here once the skill is used. A chat keeps the version that it began with.",
    "使用该技能后，这里会显示出错、撤销和耗时情况。同一对话始终使用同一版本。",
  ],
  fewUses: ["With so few uses, a difference may be chance.", "使用次数还少，差异可能只是偶然。"],
  figures: ["The two versions in use", "两个版本的使用情况"],
  old: ["Old version", "旧版本"],
  new: ["New version", "新版本"],
  uses: ["Uses", "使用次数"],
  errors: ["Had an error", "出过错"],
  undone: ["Changes undone", "更改被撤销"],
  time: ["Typical time", "典型耗时"],
  onCases: ["On its cases", "在用例上对比"],
  onCasesOf: (name: string) => [`${name} on its cases`, `${name} 的用例对比`],
  noCases: [
    "No case expects this skill. Write one, or give the new version a share of its uses.",
    "还没有针对该技能的用例。可以写一个，或让新版本分担一部分使用。",
  ],
  compare: ["Compare", "开始对比"],
  testingOld: ["Testing the old version (1 of 2)", "正在测试旧版本（1/2）"],
  testingNew: ["Testing the new version (2 of 2)", "正在测试新版本（2/2）"],
  verdict: (old: number, changed: number, total: number) => [
    `The old version passed ${old} of ${total}, and the new one ${changed}.`,
    `共 ${total} 个用例，旧版本通过 ${old} 个，新版本通过 ${changed} 个。`,
  ],
  seeCases: ["See each case", "逐个查看"],
  promote: ["Promote", "正式启用"],
  rollBack: ["Roll back", "回退"],
  promoted: (name: string) => [`${name} now uses the new version`, `${name} 已改用新版本`],
  rolledBack: (name: string) => [`${name} keeps the old version`, `${name} 继续使用旧版本`],
  keptAside: ["The other is set aside, under the skill.", "另一个版本已搁置，可在该技能下找到。"],
  setAside: ["Versions set aside", "已搁置的版本"],
  open: ["Open…", "打开…"],
  deleteVersion: ["Delete this version", "删除此版本"],
  deleteVersionBody: ["Its text is deleted for good.", "其内容将被永久删除。"],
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
