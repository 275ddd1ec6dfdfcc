import { strings } from "../i18n/strings";

export const s = strings({
  provider: ["Provider", "服务商"],
  custom: ["Custom address", "自定义地址"],
  customResponses: ["Custom address (Responses API)", "自定义地址（Responses API）"],
  customAnthropic: ["Custom (Anthropic Messages API)", "自定义地址（Anthropic Messages API）"],
  window: ["Context window", "上下文窗口"],
  windowPlaceholder: ["Found automatically", "自动获取"],
  windowHint: [
    "The number of tokens that the model can read at once. Fill this in only if long chats are cut short or fail.",
    "模型一次能读取的 token 数量。只有长对话被截断或报错时才需要填写。",
  ],
  name: ["Name", "名称"],
  namePlaceholder: ["Optional, such as “Work”", "可选，例如“工作账号”"],
  local: ["The model runs on this computer", "模型在这台电脑上运行"],
  localHint: [
    "A local model can see card and ID numbers, and its use is counted as free. Leave this off for a proxy such as LiteLLM or one-api. Ollama, LM Studio and llama.cpp are recognised automatically.",
    "本地模型可以看到银行卡号和证件号，用量按免费计算。如果使用 LiteLLM、one-api 等代理，请勿勾选。Ollama、LM Studio 和 llama.cpp 会被自动识别，无需勾选。",
  ],
  small: ["Treat it as a small model", "当作小模型使用"],
  smallHint: [
    "For everyday requests, Factotum asks a small model for short commands instead of tool calls. This makes small models faster and more accurate.",
    "处理日常请求时，Factotum 会让小模型输出简短的指令，而不是调用工具。这样小模型更快，也更准确。",
  ],
  smallAutomatic: ["Automatic, based on model size", "自动（按模型大小）"],
  smallYes: ["Yes", "是"],
  smallNo: ["No", "否"],
  address: ["Address", "地址"],
  china: ["Use the mainland China address", "使用中国大陆地址"],
  key: ["API key", "API 密钥"],
  keyPlaceholder: ["Paste your key", "粘贴密钥"],
  keyOptional: ["Only if the server needs one", "仅在服务器需要时填写"],
  keyStored: ["Leave empty to keep the saved key", "留空则沿用已保存的密钥"],
  keyHint: [
    "Your key is stored in your system’s keychain, never in a file.",
    "密钥保存在系统钥匙串中，不会写入文件。",
  ],
  keyAbout: [
    "An API key is a long code that you create on the provider’s website. It isn’t the password you sign in with. The provider charges you for what you use.",
    "API 密钥是在服务商网站上创建的一长串字符，不是你的登录密码。服务商会按用量收费。",
  ],
  getKey: ["Get a key", "获取密钥"],
  workspace: ["Workspace ID", "工作区 ID"],
  workspaceHint: [
    "Optional. You need it only if your key works in several workspaces.",
    "可选。仅当密钥可用于多个工作区时才需要填写。",
  ],
  model: ["Model", "模型"],
  modelPlaceholder: ["Type a name, or list the models", "输入名称，或列出模型"],
  listModels: ["List models", "列出模型"],
  models: ["Models", "模型"],
  noModels: [
    "The provider didn’t list any models. Type the name of a model instead.",
    "服务商没有列出任何模型，请直接输入模型名称。",
  ],
  test: ["Test", "测试"],
  works: ["It works: the model answered.", "连接成功，模型已回复。"],
  thisRunOnly: ["Use the key until I quit", "使用密钥，退出后不保留"],
  secretsThisRunOnly: ["Use these values until I quit", "使用这些值，退出后不保留"],
  use: ["Use this model", "使用此模型"],
  choose: ["Choose a model", "选择模型"],

  ollamaRunning: ["Ollama is running on this computer.", "这台电脑上正在运行 Ollama。"],
  ollamaNoTools: [
    "None of its models can use tools. Download one that can, so that the assistant can work with your tasks.",
    "已安装的模型都不支持调用工具。请下载一个支持的模型，助手才能处理你的任务。",
  ],
  pull: (model: string) => [`Download ${model}`, `下载 ${model}`],
  pulling: (model: string) => [`Downloading ${model}`, `正在下载 ${model}`],

  environment: (model: string) => [
    `The FACTOTUM_* environment variables set the model to ${model}. While they are set, Factotum uses that model instead of the ones below.`,
    `环境变量 FACTOTUM_* 已将模型设为 ${model}。只要这些变量存在，Factotum 就会使用该模型，而不是下方的模型。`,
  ],
  providers: ["Providers", "服务商"],
  providersHint: [
    "A provider’s larger models can handle longer, harder requests. New chats use the model marked Default.",
    "服务商的大模型能处理更长、更复杂的请求。新对话会使用标为“默认”的模型。",
  ],
  saved: ["Saved providers", "已保存的服务商"],
  none: ["You haven’t added a provider yet.", "还没有添加服务商。"],
  add: ["Add a provider", "添加服务商"],
  edit: ["Edit…", "编辑…"],
  isDefault: ["Default", "默认"],
  enterKey: ["Enter key…", "输入密钥…"],
  enterHeaders: ["Enter values…", "填写请求头…"],
  makeDefault: ["Make default", "设为默认"],
  removeBody: [
    "This provider’s API key and headers will be deleted from the keychain. Your chats are kept, but you may need to choose another model to continue them.",
    "该服务商的 API 密钥和请求头将从钥匙串中删除。对话会保留，但继续这些对话时可能需要另选模型。",
  ],

  downloads: ["Downloads", "下载"],
  source: ["Mirror or folder", "镜像或文件夹"],
  sourceHint: [
    "To download the built-in model and the search model from somewhere else, enter the address of a mirror, or choose a folder that contains the model’s files.",
    "如需从其他位置获取内置模型和搜索模型，请填写镜像地址，或选择存有模型文件的文件夹。",
  ],
  chooseFolder: ["Choose a folder…", "选择文件夹…"],
});

export const keyPlaces = strings({
  none: ["No key", "无密钥"],
  keychain: ["Key in the keychain", "密钥在钥匙串中"],
  this_run: ["Key kept until you quit", "密钥退出后不保留"],
  missing: ["Key is missing", "缺少密钥"],
  unreadable: ["Keychain is locked or unavailable", "钥匙串已锁定或不可用"],
});

export const headerPlaces = strings({
  keychain: ["Headers in the keychain", "请求头在钥匙串中"],
  this_run: ["Headers kept until you quit", "请求头退出后不保留"],
  missing: ["Header values are missing", "缺少请求头的值"],
  unreadable: ["Keychain is locked or unavailable", "钥匙串已锁定或不可用"],
});
