import { strings } from "../i18n/strings";

const STEPS = `steps:
  - id: today
    tool: list_tasks
    with: { view: today }`;

export const s = strings({
  workflows: ["Workflows", "工作流"],
  hint: [
    "A workflow runs the same steps every time. To start one, type / and its name in the chat. A dry run shows what would happen without changing anything.",
    "工作流每次都按相同的步骤运行。在对话中输入 / 和名称即可启动。试运行只显示将要执行的步骤，不做任何更改。",
  ],
  create: ["New workflow", "新建工作流"],
  editHint: [
    "Write the workflow in YAML. Each step uses a tool, a prompt or an agent, or asks you a question. Put steps that can’t be undone last.",
    "请用 YAML 编写。每个步骤可以调用工具、提示词或智能体，也可以向你提问。无法撤销的步骤请放在最后。",
  ],
  starter: [
    `name: my-workflow\ndescription: List what is due today\n${STEPS}\noutput: "{{ today.total }} tasks today"\n`,
    `name: my-workflow\ndescription: 列出今天到期的任务\n${STEPS}\noutput: "今天有 {{ today.total }} 项任务"\n`,
  ],
  manage: ["Manage workflows…", "管理工作流…"],
  run: ["Run", "运行"],
  dryRun: ["Dry run", "试运行"],

  workflow: (name: string) => [`Workflow ${name}`, `工作流 ${name}`],
  plan: ["This was a dry run. Nothing was changed.", "这是试运行，未做任何更改。"],
  progress: (done: number, all: number) => [
    `${done} of ${all} steps done`,
    `已完成 ${done} / ${all} 步`,
  ],
  waiting: ["Waiting for you", "等待你的答复"],
  finished: ["Finished", "已完成"],
  declined: ["Cancelled", "已取消"],
  unfinished: ["Did not finish", "未能完成"],

  confirm: ["Confirmation needed", "需要你的确认"],
  aboutTo: (name: string) => [
    `The workflow “${name}” is about to do this.`,
    `工作流“${name}”即将执行以下操作。`,
  ],
  final: ["Changes made outside Factotum can’t be undone.", "在 Factotum 之外所做的更改无法撤销。"],
  asksAgain: ["You’ll be asked again before this runs", "执行前会再次询问"],
  conditional: ["Only if needed", "仅在需要时执行"],
  notYetKnown: [
    "Values in ‹ › will be filled in by an earlier step.",
    "‹ › 中的内容将由前面的步骤填入。",
  ],
  compensation: (tool: string) => [`If a later step fails: ${tool}`, `若后续步骤失败：${tool}`],
  goAhead: ["Go ahead", "确认执行"],
});

export const stateNames = strings({
  waiting: ["Not started", "未开始"],
  running: ["In progress", "进行中"],
  done: ["Done", "已完成"],
  skipped: ["Skipped", "已跳过"],
  failed: ["Failed", "失败"],
  recovered: ["Used the fallback", "已改用备选方案"],
  unknown: ["May have run", "可能已执行"],
  compensated: ["Reversed", "已撤回"],
  not_run: ["Not run", "未执行"],
  planned: ["Planned", "计划执行"],
});
