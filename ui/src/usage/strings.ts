import { number, strings } from "../i18n/strings";

export const s = strings({
  requests: ["Requests", "请求"],
  input: ["Input tokens", "输入 token"],
  cached: ["Cached", "缓存命中"],
  cacheWrites: ["Cache writes", "缓存写入"],
  output: ["Output tokens", "输出 token"],
  thinking: ["Thinking", "思考"],
  parts: (cached: number, written: number, thinking: number) => [
    `Of these tokens, ${number(cached)} were read from the cache, ${number(written)} were written to it, and ${number(thinking)} were spent on thinking.`,
    `其中，缓存命中 ${number(cached)} 个 token，缓存写入 ${number(written)} 个，思考 ${number(thinking)} 个。`,
  ],
  time: ["Time", "耗时"],
  cost: ["Cost", "费用"],
  unknown: ["Unknown", "未知"],
  atLeast: (amount: string) => [`At least ${amount}`, `至少 ${amount}`],
  estimated: [
    "Numbers marked ~ are estimates, because the provider didn’t report them (for example, when a reply was stopped).",
    "带 ~ 的是估算值，因为服务商没有提供用量（例如回复被中止）。",
  ],

  month: ["This month’s usage", "当月用量"],
  noUse: ["No models were used this month.", "这个月没有使用模型。"],
  byDay: ["By day", "按日期"],
  measure: ["Measure", "统计指标"],
  tokens: ["Tokens", "token"],
  byModel: ["By model", "按模型"],
  byChat: ["By chat", "按对话"],
  deletedChats: ["Deleted chats", "已删除的对话"],
  noChat: ["Private chats and other usage", "私密对话及其他用量"],
  showAll: (count: number) => [`Show all ${number(count)}`, `显示全部 ${number(count)} 项`],

  prices: ["Prices", "价格"],
  pricesHint: [
    "Prices are per million tokens. Factotum comes with the providers’ list prices. If you pay a different price, enter it here.",
    "以下是每百万 token 的价格。Factotum 内置了各服务商的公开报价；如果你的实际价格不同，可以在这里修改。",
  ],
  noModels: ["Connect a model to see its price here.", "连接模型后，这里会显示它的价格。"],
  anyProvider: ["Any provider", "所有服务商"],
  earlierUse: ["Earlier usage", "以往的用量"],
  earlierUseHint: [
    "These requests were made by an older version of Factotum, which didn’t record their cost. Set a price to include them in the totals.",
    "这些请求来自旧版本，没有记录费用。如需计入，请设置价格。",
  ],
  noPrice: ["No price set", "未设置价格"],
  local: ["Free, because it runs on this computer", "在本机运行，不产生费用"],
  reported: ["OpenRouter reports the cost of each reply", "每次回复的费用由 OpenRouter 提供"],
  priceIn: (amount: string) => [`${amount} in`, `输入 ${amount}`],
  priceCached: (amount: string) => [`${amount} cached`, `缓存命中 ${amount}`],
  priceWritten: (amount: string) => [`${amount} cache write`, `缓存写入 ${amount}`],
  priceOut: (amount: string) => [`${amount} out`, `输出 ${amount}`],
  above: (tokens: number, prices: string) => [
    `Over ${number(tokens)} tokens: ${prices}`,
    `超过 ${number(tokens)} token：${prices}`,
  ],
  listPriceOf: (date: string) => [`List price as of ${date}`, `公开报价，截至 ${date}`],
  offPeak: (share: string) => [`${share} less outside peak hours`, `空闲时段优惠 ${share}`],
  yourPrice: ["Your price", "你填写的价格"],
  yourPriceOf: (date: string) => [`Your price, entered on ${date}`, `你填写于 ${date}`],
  setPrice: ["Set price…", "设置价格…"],
  editPrice: ["Edit price…", "修改价格…"],
  priceOf: (model: string) => [`Price of ${model}`, `${model} 的价格`],
  priceHint: [
    "Enter the price per million tokens. It applies to this model’s past requests too.",
    "请填写每百万 token 的价格。该模型以往的请求也会按此价格计算。",
  ],
  sameAsInput: ["Same as input", "与输入相同"],
  priceCurrency: ["Currency", "货币"],
  source: (source: string) => [`Source of the list price: ${source}`, `公开报价的来源：${source}`],
  resetPrice: ["Reset", "恢复默认"],
  clearPrice: ["Clear the price", "清除价格"],

  limit: ["Monthly limit", "每月上限"],
  limitHint: [
    "When you reach this limit, the assistant asks before each reply. It also asks before using a model that has no price set.",
    "达到上限后，助手每次回复前都会先询问你。使用未设置价格的模型前也会询问。",
  ],
  noLimit: ["None", "不限"],
  waived: [
    "You chose to ignore the limit this month. If you change the limit, it will apply again.",
    "你已选择本月不受上限限制。修改上限后会重新生效。",
  ],
  uncounted: (models: string[]) => [
    `Spending on ${models.join(", ")} won’t count towards the limit until you enter the missing price or exchange rate.`,
    `${models.join("、")} 缺少价格或汇率，填写后才能计入上限。`,
  ],
  currency: ["Currency symbol", "货币符号"],
  currencyHint: [
    "The currency of the limit and the totals. Use $ for US dollars, or ¥ for Chinese yuan.",
    "上限和合计费用都使用这种货币。美元请填 $，人民币请填 ¥。",
  ],
  rate: (unit: string, sign: string) => [`${unit} in ${sign}`, `${unit}兑 ${sign} 的汇率`],
  rateHint: [
    "Some of your models are priced in this currency. Without an exchange rate, their cost is shown separately.",
    "部分模型以这种货币计价。如果不填写汇率，它们的费用会单独显示。",
  ],
  noRate: ["No rate", "未填写"],
});

export const priceParts = strings({
  input: ["Input", "输入"],
  output: ["Output and thinking", "输出（含思考）"],
  cached: ["Cached input", "缓存命中"],
  cache_write: ["Cache write", "缓存写入"],
});

export const currencyNames = strings({
  dollar: ["US dollars", "美元"],
  yuan: ["Chinese yuan", "人民币"],
});

export const currencyUnits = strings({
  dollar: ["One US dollar", "1 美元"],
  yuan: ["One Chinese yuan", "1 元人民币"],
});
