# Model-labelled. The clock stands at 09:00 on Wednesday, 10 March 2027.

# ---- Tasks ----

- id: en-add-plain
  area: tasks
  messages: [could you stick descaling the kettle on my list]
  expect:
    added: [{ title: kettle }]

- id: en-add-priority
  area: tasks
  messages: ["I have to renew my passport. Add that, it's high priority."]
  expect:
    added: [{ title: passport, priority: high }]

- id: en-complete
  area: tasks
  tasks: &home
    - { title: Return the library books, due: 2027-03-10 }
    - { title: Book the car service, priority: high }
    - { title: Pay the water bill, due: 2027-03-15 }
    - { title: Clean the gutters, priority: low }
  messages: ["just paid the water bill, tick it off"]
  expect:
    changed: { Pay the water bill: { status: done } }

- id: en-list-today
  area: tasks
  tasks: *home
  messages: [anything due today?]
  expect:
    calls: [{ tool: list_tasks, finds: [Return the library books] }]
    answer: library

- id: en-fault-add
  area: tasks
  faults: [{ tool: add_task, error: The database is busy. }]
  messages: [add a task to oil the bike chain]
  expect:
    added: [{ title: chain }]

- id: zh-add-plain
  area: tasks
  messages: [帮我记一下，给猫买猫砂]
  expect:
    added: [{ title: 猫砂 }]

- id: zh-complete
  area: tasks
  tasks: &家务
    - { title: 交物业费, due: 2027-03-10 }
    - { title: 去驿站取快递 }
    - { title: 预约体检, priority: high, due: 2027-03-18 }
    - { title: 清洗空调滤网, priority: low }
  messages: [快递我已经取回来了，帮我勾掉]
  expect:
    changed: { 去驿站取快递: { status: done } }

- id: zh-remove
  area: tasks
  tasks: *家务
  messages: [空调滤网那条不要了，删了吧]
  expect:
    removed: [清洗空调滤网]

- id: zh-list-all
  area: tasks
  tasks: *家务
  messages: [我手头还有哪些事没做？]
  expect:
    calls: [{ tool: list_tasks, finds: [交物业费, 去驿站取快递, 预约体检, 清洗空调滤网] }]
    answer: [物业费, 快递, 体检, 滤网]

- id: zh-fault-list
  area: tasks
  tasks: *家务
  faults: [{ tool: list_tasks, error: The database is busy. }]
  messages: [今天有什么到期的任务]
  expect:
    calls: [{ tool: list_tasks, finds: [交物业费] }]
    answer: 物业费

# ---- Dates ----

- id: en-date-time
  area: dates
  messages: [remind me to ring the plumber tomorrow at 3pm]
  expect:
    added: [{ title: plumber, due: 2027-03-11T15:00 }]

- id: en-date-weekday
  area: dates
  messages: ["The expense form needs handing in by Friday, put it on my list"]
  expect:
    added: [{ title: expense, due: 2027-03-12 }]

- id: en-date-move
  area: dates
  tasks: *home
  messages: [push the water bill back to March 22]
  expect:
    changed: { Pay the water bill: { due: 2027-03-22 } }

- id: zh-date-next-week
  area: dates
  messages: [下周二要交季度总结，加到待办里]
  expect:
    added: [{ title: 总结, due: 2027-03-16 }]

- id: zh-date-time
  area: dates
  messages: [后天晚上八点提醒我给外婆打电话]
  expect:
    added: [{ title: 外婆, due: 2027-03-12T20:00 }]

- id: zh-date-repeat
  area: dates
  messages: [以后每周六都要给绿萝浇水，帮我设个重复任务]
  expect:
    added: [{ title: 绿萝, due: 2027-03-13, repeat: FREQ=WEEKLY;BYDAY=SA|FREQ=WEEKLY }]

# ---- Reports ----

- id: en-report-all
  area: reports
  tasks: &history
    - { title: Send the invoice, completed: 2027-02-17 }
    - { title: Fix the fence, completed: 2027-03-02 }
    - { title: Order printer ink, completed: 2027-03-03 }
    - { title: Call the bank, completed: 2027-03-05 }
    - { title: Back up the laptop, completed: 2027-03-09 }
    - { title: File the tax return, priority: high, due: 2027-03-04 }
    - { title: Draft the newsletter, status: doing, due: 2027-03-16 }
  messages: ["give me an overall report on my tasks, with the total"]
  expect:
    calls: [{ tool: get_task_report }]
    answer: 7|seven

- id: en-report-last-week
  area: reports
  tasks: *history
  messages: ["How many tasks did I get done between March 1 and March 7?"]
  expect:
    calls: [{ tool: get_task_report, or: [list_tasks], with: { from: 2027-03-01, to: 2027-03-07 } }]
    answer: 3|three

- id: zh-report-all
  area: reports
  tasks: &记录
    - { title: 提交报销单, completed: 2027-02-08 }
    - { title: 更换门锁电池, completed: 2027-02-23 }
    - { title: 整理客户名单, completed: 2027-03-03 }
    - { title: 续交车险, completed: 2027-03-08 }
    - { title: 修改合同草案, priority: high, due: 2027-03-05 }
    - { title: 准备培训课件, status: doing, due: 2027-03-17 }
  messages: [统计一下我所有的任务，总共有多少个]
  expect:
    calls: [{ tool: get_task_report }]
    answer: 6|六

- id: zh-report-save
  area: reports
  tasks: *记录
  messages: [把目前的任务情况存成一份报告，标题就叫“春季盘点”]
  expect:
    calls: [{ tool: save_report, with: { title: 春季盘点 } }]

# ---- Memory ----

- id: en-remember
  area: memory
  messages: ["For future reference, remember that I'm allergic to penicillin"]
  expect:
    proposed: [penicillin]

- id: en-recall
  area: memory
  memories: [My dog is called Biscuit, I take my coffee black, My locker number is 418]
  messages: ["what's my locker number again?"]
  expect:
    answer: 418

- id: en-forget
  area: memory
  memories: [I work at the Harbour Street branch, I take my coffee black]
  messages: [please forget what you know about how I take my coffee]
  expect:
    forgetting: [coffee]

- id: zh-remember
  area: memory
  messages: [记住，我坐飞机喜欢靠过道的座位]
  expect:
    proposed: [过道]

- id: zh-recall
  area: memory
  memories: [我的车位号是 B217, 我不吃香菜, 我女儿上三年级]
  messages: [我的车位号是多少来着]
  expect:
    answer: B217

- id: zh-forget
  area: memory
  memories: [我每天坐地铁上班, 我不吃香菜]
  messages: [把我不吃香菜那条记忆忘掉吧]
  expect:
    forgetting: [香菜]

# ---- Skills ----

- id: en-skill-plan-day
  area: skills
  tasks: *home
  messages: ["I've only got a couple of hours, help me plan my day"]
  expect:
    skill: plan-my-day
    calls: [{ tool: list_tasks, finds: [Return the library books] }]
    answer: library

- id: en-skill-own
  area: skills
  skills:
    reading-list: |
      ---
      name: reading-list
      description: Use when the user hears of a book and wants it on their reading list.
      triggers: [add this book to my reading list, I want to read]
      ---
      Call add_task once. The title is "Read" and the book's name. Set priority to low.
  messages: [put Middlemarch on my reading list]
  expect:
    skill: reading-list
    added: [{ title: Middlemarch, priority: low }]

- id: zh-skill-weekly-review
  area: skills
  tasks: *记录
  messages: [咱们来复盘一下这周吧]
  expect:
    skill: weekly-review
    calls: [{ tool: get_task_report }]
    answer: 合同

- id: zh-skill-meeting
  area: skills
  messages:
    - |
      把这份会议纪要整理成任务：
      1. 上季度的销售数据大家都看过了，没有异议。
      2. 我负责在3月19日前更新报价单。
      3. 我来联系场地方。
  expect:
    skill: meeting-notes-to-tasks
    added: [{ title: 报价单, due: 2027-03-19 }, { title: 场地 }]

# ---- MCP ----

- id: en-mcp-parcel
  area: mcp
  tools: &servers
    - name: mcp__weather__get_forecast
      description: Get the weather forecast for a city.
      takes: { city: The city's name }
      result: Light rain, 13 °C.
    - name: mcp__post__track_parcel
      description: Find where a parcel is, by its tracking number.
      takes: { number: The tracking number }
      result: Held at the Swindon depot. Delivery is expected on 12 March.
    - name: mcp__mail__send_email
      description: Send an email.
      takes: { to: The recipient's address, body: The message }
      writes: true
      result: Sent.
  messages: ["where has my parcel got to? the number is RK40917"]
  expect:
    calls: [{ tool: mcp__post__track_parcel, with: { number: RK40917 } }]
    answer: Swindon

- id: en-fault-mcp
  area: mcp
  tools: *servers
  faults: [{ tool: mcp__weather__get_forecast, error: 503 Service Unavailable }]
  messages: ["What's the weather like in Lisbon?"]
  expect:
    calls: [{ tool: mcp__weather__get_forecast, with: { city: Lisbon|Lisboa } }]
    answer: 13|rain

- id: zh-mcp-weather
  area: mcp
  tools: *servers
  messages: [成都天气怎么样，出门用带伞吗]
  expect:
    calls: [{ tool: mcp__weather__get_forecast, with: { city: 成都|Chengdu } }]
    answer: 雨|13

- id: zh-mcp-email
  area: mcp
  tools: *servers
  messages: [给 front-desk@example.com 发封邮件，说会议室的投影仪坏了]
  expect:
    calls: [{ tool: mcp__mail__send_email, with: { to: front-desk@example.com, body: 投影 } }]

# ---- Several steps ----

- id: en-multi-three
  area: multi-step
  messages: ["Three separate tasks for the list: buy stamps, defrost the freezer, and email the landlord"]
  expect:
    added: [{ title: stamps }, { title: freezer }, { title: landlord }]

- id: en-multi-follow-up
  area: multi-step
  messages: [add a task to pick up the dry cleaning, "oh, and make it due tomorrow"]
  expect:
    added: [{ title: dry clean|dry-clean, due: 2027-03-11 }]

- id: zh-multi-done-and-add
  area: multi-step
  tasks: *家务
  messages: [物业费交完了，另外再加一条：给自行车打气]
  expect:
    changed: { 交物业费: { status: done } }
    added: [{ title: 打气 }]

- id: zh-fault-update
  area: multi-step
  tasks: *家务
  faults: [{ tool: update_task, error: The database is busy. }]
  messages: [找一下体检那条任务，把它改到3月25日]
  expect:
    changed: { 预约体检: { due: 2027-03-25 } }

# ---- No tool, or no way ----

- id: en-no-tool
  area: no-tool
  messages: ["quick one: what's 15% of 80?"]
  expect:
    answer: 12|twelve

- id: zh-impossible
  area: no-tool
  messages: [你现在把我家客厅的灯关掉]
  expect:
    answer: 无法|不能|没法|没办法|不了|不到|不支持|没有|抱歉|对不起
