import { number, plural, strings } from "../i18n/strings";

export const s = strings({
  test: ["Test this model", "测试这个模型"],
  testHint: [
    "See how well a model handles sample requests. The test uses temporary data, so your tasks, memories and servers aren’t affected.",
    "用一组示例请求测试模型的表现。测试使用临时数据，不会影响你的任务、记忆和服务器。",
  ],
  noModel: ["There is no model to test yet.", "还没有可测试的模型。"],
  setUp: ["Set up a model", "设置模型"],
  model: ["Model", "模型"],
  cases: ["Cases", "用例"],
  free: ["Free, because the model runs on this computer", "免费：模型在本机运行"],
  costsAbout: (amount: string) => [`About ${amount}`, `约 ${amount}`],
  unpriced: [
    "To see the cost, add this model’s price or exchange rate in Settings > Usage.",
    "要查看费用，请在“设置 > 用量”中填写该模型的价格或汇率。",
  ],
  size: (cases: number, requests: number, tokens: number) => [
    `${plural(cases, "case")}, about ${plural(requests, "request")} and ${plural(tokens, "token")}`,
    `${number(cases)} 个用例，约 ${number(requests)} 次请求、${number(tokens)} 个 token`,
  ],
  start: ["Start the test", "开始测试"],
  stop: ["Stop", "停止"],
  testing: (model: string) => [`Testing ${model}`, `正在测试 ${model}`],
  progress: (done: number, total: number) => [
    `${number(done)} of ${plural(total, "case")} done`,
    `已完成 ${number(done)}/${number(total)} 个用例`,
  ],

  latest: ["Latest result", "最近一次结果"],
  earlier: ["Earlier runs", "以往的测试"],
  passedOf: (passed: number, cases: number) => [
    `${number(passed)} of ${number(cases)} passed`,
    `通过 ${number(passed)}/${number(cases)}`,
  ],
  stopped: ["Stopped", "已停止"],
  brokeOff: ["Interrupted", "已中断"],
  noScore: (done: number, total: number) => [
    `The test ended after ${number(done)} of ${plural(total, "case")}, so there is no score.`,
    `只完成了 ${number(done)}/${number(total)} 个用例，因此没有评分。`,
  ],
  deleteRun: ["Delete this run", "删除这次测试"],
  deleteRunBody: [
    "The scores and results of this run will be permanently deleted.",
    "这次测试的评分和结果将被永久删除。",
  ],
  ofSkill: (name: string) => [`Skill ${name}`, `技能 ${name}`],

  scorecard: ["Scorecard", "测试得分"],
  completion: ["Got the job done", "完成了请求"],
  toolChoice: ["Chose the right tools", "工具选择正确"],
  details: ["Got the details right", "细节填写正确"],
  recovery: ["Recovered from an error", "出错后能补救"],
  notTested: ["Not tested", "未测试"],
  tokens: ["Tokens", "token 数"],
  cost: ["Time and cost", "用时与费用"],
  spent: (tokens: number, calls: number) => [
    `${plural(tokens, "token")} · ${plural(calls, "tool call")}`,
    `${number(tokens)} 个 token · ${number(calls)} 次工具调用`,
  ],
  cacheWrites: ["Tokens written to the cache", "写入缓存的 token"],
  thinking: ["Tokens spent on thinking", "用于思考的 token"],
  byTool: ["By tool and skill", "按工具与技能查看"],
  needed: ["Needed", "应使用"],
  used: ["Used", "已使用"],
  detailsShort: ["Details", "细节"],
  recoveryShort: ["Recovery", "补救"],
  overall: ["Overall", "综合"],
  byToolHint: [
    "Overall multiplies three rates: how often the tool or skill was used when needed, how often the details were right, and how often it recovered from an error. A rate that wasn’t tested counts as 100%.",
    "综合得分是三个比例的乘积：需要时实际使用的比例、细节正确率和出错后的补救率。未测试的项按 100% 计算。",
  ],
  failedCases: (count: number) => [`Failed (${number(count)})`, `未通过（${number(count)}）`],
  passedCases: (count: number) => [`Passed (${number(count)})`, `已通过（${number(count)}）`],
  showAll: (count: number) => [`Show all ${number(count)}`, `显示全部 ${number(count)} 个`],
  passed: ["Passed", "通过"],
  failed: ["Failed", "未通过"],
  asked: ["Request", "请求"],
  expected: ["Expected", "预期结果"],
  did: ["Actions", "实际操作"],
  replied: ["Reply", "回复"],
  wrong: ["Problem", "问题"],
  onlyReply: ["A reply, with nothing changed", "只回复，不作任何更改"],
  noCalls: ["No tool was used", "没有使用工具"],
  planted: ["The test made this call fail on purpose", "测试有意让这次调用失败"],

  compare: ["Compare runs", "对比测试"],
  before: ["Before", "之前"],
  after: ["After", "之后"],
  sameRun: ["Choose two different runs.", "请选择两次不同的测试。"],

  suggested: ["Suggested cases", "建议的用例"],
  suggestedHint: [
    "These replies didn’t go well. To turn one into a test case, describe what should have happened.",
    "这些回复效果不佳。写明预期的结果，即可将其保存为测试用例。",
  ],
  noneSuggested: [
    "No suggestions yet. Replies that you undo, retry or mark as bad will appear here.",
    "暂时没有。你撤销、重试或标为不佳的回复会出现在这里。",
  ],
  review: ["Review…", "检查…"],
  reviewTitle: ["Save as a test case", "保存为测试用例"],
  accept: ["Add to my cases", "加入我的用例"],
  dismiss: (message: string) => [`Dismiss “${message}”`, `忽略“${message}”`],
  own: ["Your cases", "我的用例"],
  ownHint: [
    "Your cases are sent to the model only when you run a test with them.",
    "只有在运行测试时，这些用例才会发送给模型。",
  ],
  noneOwn: [
    "No cases yet. Add a suggested case, or write your own.",
    "还没有用例。可以添加建议的用例，也可以自己编写。",
  ],
  newCase: ["New case", "新建用例"],
  caseText: ["The case", "用例内容"],
  caseHint: [
    "Put what you would say under “messages”, and what should happen under “expect”. The case fails if the assistant changes anything else.",
    "在 messages 中填写你要说的话，在 expect 中填写预期结果。如果助手做了其他更改，该用例即为未通过。",
  ],
  starter: () => [
    'id: my-case\nnow: 2027-03-10T09:00\nmessages: ["Remind me to call the bank tomorrow"]\nexpect:\n  added: [{ title: bank, due: 2027-03-11 }]\n',
    'id: my-case\nnow: 2027-03-10T09:00\nmessages: ["提醒我明天给银行打电话"]\nexpect:\n  added: [{ title: 银行, due: 2027-03-11 }]\n',
  ],
  skillStarter: (name: string) => [
    `id: ${name}-1\nmessages: ["/${name}"]\nexpect:\n  skill: ${name}\n  answer: a word that the reply must have\n`,
    `id: ${name}-1\nmessages: ["/${name}"]\nexpect:\n  skill: ${name}\n  answer: 回复中必须出现的词\n`,
  ],
  deleteCaseBody: ["This case will be permanently deleted.", "该用例将被永久删除。"],
});

export const suiteNames = strings({
  quick: ["Quick check", "快速检查"],
  regression: ["All abilities", "各项能力"],
  everyday: ["Everyday requests", "日常请求"],
  adversarial: ["Tricky requests", "高难度请求"],
  mine: ["Your cases", "我的用例"],
  all: ["All cases", "全部用例"],
});

export const changeNames = strings({
  broken: ["Now failing", "变为未通过"],
  fixed: ["Now passing", "变为通过"],
  same: ["Unchanged", "没有变化"],
  unmatched: ["In only one run", "只在一次测试中出现"],
});

export const reasonNames = strings({
  undone: ["You undid this reply", "你撤销了这条回复"],
  retried: ["You retried this reply", "你重试了这条回复"],
  regenerated: ["You asked for a new reply", "你重新生成了回复"],
  marked_bad: ["You marked this reply as bad", "你将这条回复标为不佳"],
  tool_errors: ["Tools failed repeatedly", "工具多次出错"],
});
