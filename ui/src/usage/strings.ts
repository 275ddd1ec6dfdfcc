import { number, plural, strings } from "../i18n/strings";

export const s = strings({
  requests: ["Requests", "请求"],
  input: ["Tokens in", "输入词元"],
  cached: ["Cached", "缓存命中"],
  output: ["Tokens out", "输出词元"],
  time: ["Time", "耗时"],
  cost: ["Cost", "费用"],
  unknown: ["Unknown", "未知"],
  atLeast: (amount: string) => [`At least ${amount}`, `至少 ${amount}`],
  estimated: [
    "~ marks our own count, where the provider gave none, as for a stopped reply.",
    "带 ~ 的是估算值，因为服务商没有提供用量（例如回复被中止）。",
  ],

  month: ["This month’s use", "当月用量"],
  noUse: ["No model was used in this month.", "这个月没有使用模型。"],
  byDay: ["By day", "按日期"],
  measure: ["Measure", "统计口径"],
  tokens: ["Tokens", "词元"],
  byModel: ["By model", "按模型"],
  byChat: ["By chat", "按对话"],
  deletedChats: ["Deleted chats", "已删除的对话"],
  noChat: ["Private chats and other use", "私密对话及其他用量"],
  showAll: (count: number) => [`Show all ${number(count)}`, `显示全部 ${number(count)} 项`],

  prices: ["Prices", "价格"],
  pricesHint: [
    "For a million tokens. Copy them from your provider. A model on this computer counts as free.",
    "每百万词元的价格。请按服务商的报价填写。本机运行的模型默认按免费计算。",
  ],
  noModels: [
    "Connect a model, and you can give its price here.",
    "连接模型后，可以在这里填写它的价格。",
  ],
  priceOf: (model: string) => [`Price of ${model}`, `${model} 的价格`],
  noPrice: ["No price set", "未设置价格"],
  priceLine: (input: string, cached: string, output: string) => [
    `${input} in · ${cached} cached · ${output} out`,
    `输入 ${input} · 缓存 ${cached} · 输出 ${output}`,
  ],
  setPrice: ["Set price…", "设置价格…"],
  inputPrice: ["Input", "输入"],
  cachedPrice: ["Cached input", "缓存输入"],
  outputPrice: ["Output", "输出"],
  sameAsInput: ["Same as input", "与输入相同"],
  clearPrice: ["Clear the price", "清除价格"],
  limit: ["Monthly limit", "每月上限"],
  limitHint: [
    "On reaching it, the assistant stops and asks. It counts only models that have a price.",
    "达到上限后，助手会停下来询问。只统计已填写价格的模型。",
  ],
  noLimit: ["None", "不限"],
  waived: [
    "You chose to go past the limit this month. Changing it makes it hold again.",
    "你已选择本月不受上限限制。修改上限后会重新生效。",
  ],
  uncounted: (count: number) => [
    `${plural(count, "request")} went to models with no price, which the limit does not count.`,
    `有 ${number(count)} 次请求使用了没有价格的模型，未计入上限。`,
  ],
  currency: ["Currency sign", "货币符号"],
  currencyHint: ["Only a label: nothing is converted.", "仅用于显示，不做换算。"],
});
