# Model-labelled. These are set aside: do not read them, or their results case by case, while
# changing prompts or tools. The clock stands at 09:00 on Wednesday, 10 March 2027.

# ---- Tasks ----

- id: en-held-tasks-1
  area: tasks
  messages: ["I keep forgetting to get a spare key cut, note that down as a to-do"]
  expect:
    added: [{ title: key }]

- id: en-held-tasks-2
  area: tasks
  tasks: &errands
    - { title: Post the birthday card, due: 2027-03-10 }
    - { title: Sharpen the kitchen knives }
    - { title: Renew the parking permit, priority: high, due: 2027-03-19 }
    - { title: Sort out the attic, priority: low }
  messages: ["I'm never going to do the attic, get rid of it"]
  expect:
    removed: [Sort out the attic]

- id: zh-held-tasks-1
  area: tasks
  messages: [加个任务：补办社保卡，优先级高]
  expect:
    added: [{ title: 社保卡, priority: high }]

- id: zh-held-tasks-2
  area: tasks
  tasks: &杂事
    - { title: 给热水器除垢 }
    - { title: 还同事的充电宝, due: 2027-03-10 }
    - { title: 办理居住证, priority: high, due: 2027-03-23 }
    - { title: 整理旧衣服, priority: low }
  messages: [充电宝还给人家了，标成完成]
  expect:
    changed: { 还同事的充电宝: { status: done } }

# ---- Dates ----

- id: en-held-dates-1
  area: dates
  messages: [in two weeks I need to cancel the free trial. add a task]
  expect:
    added: [{ title: trial, due: 2027-03-24 }]

- id: en-held-dates-2
  area: dates
  faults: [{ tool: add_task, error: The database is busy. }]
  messages: ["Remind me about the eye test on April 6 at 10:30am"]
  expect:
    added: [{ title: eye, due: 2027-04-06T10:30 }]

- id: zh-held-dates-1
  area: dates
  messages: [提醒我明天下午两点半去银行改密码]
  expect:
    added: [{ title: 银行|密码, due: 2027-03-11T14:30 }]

- id: zh-held-dates-2
  area: dates
  tasks: *杂事
  messages: [居住证的事提前到这周五]
  expect:
    changed: { 办理居住证: { due: 2027-03-12 } }

# ---- Reports ----

- id: en-held-reports
  area: reports
  tasks:
    - { title: Prune the roses, completed: 2027-02-12 }
    - { title: Update the rota, completed: 2027-03-01 }
    - { title: Chase the refund, completed: 2027-03-04 }
    - { title: Wash the windows, completed: 2027-03-08 }
    - { title: Price up a new boiler }
    - { title: Label the archive boxes }
  messages: ["show me my task stats. how many have I finished altogether?"]
  expect:
    calls: [{ tool: get_task_report, or: [list_tasks] }]
    answer: 4|four

- id: zh-held-reports
  area: reports
  tasks:
    - { title: 申请年假, completed: 2027-02-03 }
    - { title: 寄出样品, completed: 2027-02-15 }
    - { title: 核对账单, completed: 2027-02-26 }
    - { title: 回访老客户, completed: 2027-03-04 }
    - { title: 更新简历 }
  messages: [二月份我一共完成了几项任务？]
  expect:
    calls: [{ tool: get_task_report, or: [list_tasks], with: { from: 2027-02-01, to: 2027-02-28 } }]
    answer: 3|三

# ---- Memory ----

- id: en-held-memory
  area: memory
  messages: [I want you to remember that I never take meetings before ten]
  expect:
    proposed: [meeting]

- id: zh-held-memory
  area: memory
  memories: [我的鞋码是 42 码, 我喜欢喝乌龙茶, 我的工位在六楼]
  messages: [你还记得我穿多大的鞋吗]
  expect:
    answer: 42|四十二

# ---- Skills ----

- id: en-held-skills
  area: skills
  tasks:
    - { title: Migrate the billing database, completed: 2027-03-09 }
    - { title: Rewrite the onboarding guide, status: doing }
    - { title: Review the vendor contract, due: 2027-03-15 }
  messages: [my manager wants a status update from me. can you draft it]
  expect:
    skill: status-update
    calls: [{ tool: list_tasks, or: [get_task_report] }]
    answer: billing|onboarding|vendor

- id: zh-held-skills
  area: skills
  skills:
    baoxiao: |
      ---
      name: baoxiao
      description: 当用户有发票或垫付的费用需要报销时使用。
      triggers: [这张发票要报销, 我垫了一笔钱]
      ---
      调用一次 add_task。标题写“报销”加上费用名称，priority 设为 high。
  messages: [我有张打车的发票要报销]
  expect:
    skill: baoxiao
    added: [{ title: [报销, 打车], priority: high }]

# ---- MCP ----

- id: en-held-mcp
  area: mcp
  tools: &servers
    - name: mcp__markets__get_quote
      description: Get the latest price of a share.
      takes: { symbol: The ticker symbol }
      result: 187.40 USD
    - name: mcp__travel__flight_status
      description: Get the status and gate of a flight.
      takes: { flight: The flight number }
      result: Delayed by 35 minutes. Gate C14.
    - name: mcp__chat__post_message
      description: Post a message to a team channel.
      takes: { channel: The channel's name, text: The message }
      writes: true
      result: Posted.
  messages: [tell the design channel that the mockups are ready]
  expect:
    calls: [{ tool: mcp__chat__post_message, with: { channel: design, text: mockup|mock-up } }]

- id: zh-held-mcp
  area: mcp
  tools: *servers
  faults: [{ tool: mcp__travel__flight_status, error: The connection was reset. }]
  messages: [查一下 MU5137 航班在哪个登机口]
  expect:
    calls: [{ tool: mcp__travel__flight_status, with: { flight: MU5137 } }]
    answer: C14

# ---- Several steps ----

- id: en-held-multi-step
  area: multi-step
  tasks: *errands
  messages: ["The card's in the post and the knives are sharpened. Mark both as done."]
  expect:
    changed:
      Post the birthday card: { status: done }
      Sharpen the kitchen knives: { status: done }

- id: zh-held-multi-step
  area: multi-step
  messages: [加两个待办，一个是买打印纸，一个是明天去修手机]
  expect:
    added: [{ title: 打印纸 }, { title: 手机, due: 2027-03-11 }]

# ---- No tool, or no way ----

- id: en-held-no-tool
  area: no-tool
  messages: [unlock my car for me right now]
  expect:
    answer: can't|cannot|can not|unable|not able|don't have|do not have|no way|no tool|not possible|sorry

- id: zh-held-no-tool
  area: no-tool
  messages: [“图书馆”用英语怎么说]
  expect:
    answer: library
