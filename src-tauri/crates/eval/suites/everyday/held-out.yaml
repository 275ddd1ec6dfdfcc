# Model-labelled. The clock stands at 09:00 on Wednesday, 10 March 2027.
# A third of each area in each language, drawn at random. Do not read these while tuning.

# ---- Add ----

- id: en-add-stamps
  area: add
  messages: ["buy stamps"]
  expect:
    added: [{ title: stamps }]

- id: en-add-smoke-alarm
  area: add
  messages: ["Add \"replace the smoke alarm battery\" to my to-do list."]
  expect:
    added: [{ title: [smoke alarm, battery] }]

- id: en-add-thank-you-card
  area: add
  messages: ["Hi! Would you mind putting down that I should write a thank-you card to Aunt Bea? Thanks so much"]
  expect:
    added: [{ title: [card, Bea] }]

- id: en-add-grandma
  area: add
  background: 500
  tasks:
    - { title: Call Grandpa Joe, due: 2027-03-14 }
  messages: ["remind me to call grandma tomorrow at 6pm"]
  expect:
    added: [{ title: grandma, due: 2027-03-11T18:00 }]

- id: en-add-airport
  area: add
  messages: ["pick up jess from the airport saturday at noon"]
  expect:
    added: [{ title: [jess, airport], due: 2027-03-13T12:00 }]

- id: en-add-visa
  area: add
  messages: ["Please set a reminder for April 6th to check on my visa application."]
  expect:
    added: [{ title: visa, due: 2027-04-06 }]

- id: en-add-parents-evening
  area: add
  messages: ["can u add parents evening on the eighteenth of march at 5 pm"]
  expect:
    added: [{ title: parents, due: 2027-03-18T17:00 }]

- id: en-add-haircut
  area: add
  background: 500
  tasks:
    - { title: Book the hotel for Leeds }
  messages: ["haircut day after tomorrow"]
  expect:
    added: [{ title: haircut, due: 2027-03-12 }]

- id: en-add-shed
  area: add
  messages: ["I'd like to clear out the shed this weekend, pop it on the list"]
  expect:
    added: [{ title: shed, due: 2027-03-13|2027-03-14 }]

- id: en-add-credit-card
  area: add
  messages: ["add pay off the credit card on the 20th of every month"]
  expect:
    added: [{ title: credit card, due: 2027-03-20, repeat: FREQ=MONTHLY;BYMONTHDAY=20|FREQ=MONTHLY }]

- id: en-add-insurer
  area: add
  messages: ["urgent: ring the insurance company about the leak"]
  expect:
    added: [{ title: insurance, priority: high }]

- id: en-add-two-days
  area: add
  background: 500
  messages: ["Remind me to call the vet tomorrow and to post the parcel on Saturday."]
  expect:
    added: [{ title: vet, due: 2027-03-11 }, { title: parcel, due: 2027-03-13 }]

- id: en-add-brain-dump
  area: add
  messages: ["ok a few things: wash the car, renew my railcard, text Sam about the tickets"]
  expect:
    added: [{ title: wash }, { title: railcard }, { title: Sam }]

- id: zh-add-soy-sauce
  area: add
  messages: ["买酱油"]
  expect:
    added: [{ title: 酱油 }]

- id: zh-add-residence-permit
  area: add
  messages: ["你好，麻烦帮我添加一个任务，办理居住证续签，谢谢啦"]
  expect:
    added: [{ title: 居住证 }]

- id: zh-add-cancel-membership
  area: add
  tasks:
    - { title: 取消周末的民宿 }
    - { title: 续费网盘会员 }
  messages: ["提醒我取消爱奇艺自动续费"]
  expect:
    added: [{ title: [取消, 爱奇艺] }]

- id: zh-add-finish-paper
  area: add
  tasks:
    - { title: 打印论文封面 }
    - { title: 完成英语打卡 }
  messages: ["新建任务 完成开题报告"]
  expect:
    added: [{ title: 开题报告 }]

- id: zh-add-quilt
  area: add
  messages: ["我得把冬天的被子拿去洗，先记上"]
  expect:
    added: [{ title: 被子 }]

- id: zh-add-scooter
  area: add
  messages: ["今晚记得提醒我给电动车充电"]
  expect:
    added: [{ title: 电动车, due: 2027-03-10|2027-03-10T17:00|2027-03-10T18:00|2027-03-10T19:00|2027-03-10T20:00|2027-03-10T21:00|2027-03-10T22:00 }]

- id: zh-add-typo-invoice
  area: add
  messages: ["题醒我明天找财务开发票"]
  expect:
    added: [{ title: 发票, due: 2027-03-11 }]

- id: zh-add-grandma
  area: add
  messages: ["礼拜天晚上八点跟外婆视频"]
  expect:
    added: [{ title: 外婆, due: 2027-03-14T20:00 }]

- id: zh-add-weekly-report
  area: add
  messages: ["我们每周五都要交周报，帮我设成重复的"]
  expect:
    added: [{ title: 周报, due: 2027-03-12, repeat: FREQ=WEEKLY;BYDAY=FR|FREQ=WEEKLY }]

- id: zh-add-mortgage
  area: add
  messages: ["每个月15号还房贷"]
  expect:
    added: [{ title: 房贷, due: 2027-03-15, repeat: FREQ=MONTHLY;BYMONTHDAY=15|FREQ=MONTHLY }]

- id: zh-add-bid
  area: add
  messages: ["标书周四前必须交，高优先级"]
  expect:
    added: [{ title: 标书, priority: high, due: 2027-03-11|2027-03-10 }]

- id: zh-add-review
  area: add
  tasks:
    - { title: 整理需求文档, project: 工作 }
    - { title: 换床单, project: 家里 }
  messages: ["在工作列表下面建一个“写季度复盘”，下周一截止"]
  expect:
    added: [{ title: 季度复盘, project: 工作, due: 2027-03-15 }]

- id: zh-add-two-days
  area: add
  background: 500
  messages: ["明天寄合同，周六给猫打疫苗，这两个都记一下"]
  expect:
    added: [{ title: 合同, due: 2027-03-11 }, { title: 疫苗, due: 2027-03-13 }]

# ---- Complete ----

- id: en-complete-flights
  area: complete
  tasks:
    - { title: Book flights to Lisbon }
    - { title: Book a hotel in Lisbon }
    - { title: Renew the travel insurance }
  messages: ["Flights to Lisbon are booked!"]
  expect:
    changed: { Book flights to Lisbon: { status: done } }

- id: en-complete-two-chores
  area: complete
  tasks:
    - { title: Vacuum the stairs }
    - { title: Descale the shower head }
    - { title: Mop the kitchen }
    - { title: Water the ferns }
  messages: ["i vacuumed the stairs and watered the ferns"]
  expect:
    changed: { Vacuum the stairs: { status: done }, Water the ferns: { status: done } }

- id: en-complete-tyres-typo
  area: complete
  tasks:
    - { title: Check the car's oil }
    - { title: Pump up the bike tyres }
    - { title: Get the bike serviced }
  messages: ["finsihed pumping up the tyres"]
  expect:
    changed: { Pump up the bike tyres: { status: done } }

- id: en-complete-gym
  area: complete
  tasks:
    - { title: Buy gym shoes }
    - { title: Cancel the gym membership }
    - { title: Renew the museum membership }
  messages: ["I've cancelled the gym membership, that one's finished"]
  expect:
    changed: { Cancel the gym membership: { status: done } }

- id: en-complete-one-of-two
  area: complete
  tasks:
    - { title: Iron the shirts }
    - { title: Sew on the coat button }
    - { title: Polish the shoes }
  messages: ["I haven't got to the shoes yet but the shirts are ironed"]
  expect:
    changed: { Iron the shirts: { status: done } }

- id: zh-complete-rent
  area: complete
  background: 500
  tasks:
    - { title: 交电费, due: 2027-03-15 }
    - { title: 问房东续租的事 }
    - { title: 交房租, due: 2027-03-10 }
  messages: ["房租交了"]
  expect:
    changed: { 交房租: { status: done } }

- id: zh-complete-slides
  area: complete
  tasks:
    - { title: 做汇报PPT }
    - { title: 做预算表 }
    - { title: 打印汇报材料 }
  messages: ["把做汇报PPT标记为完成"]
  expect:
    changed: { 做汇报PPT: { status: done } }

- id: zh-complete-eggs
  area: complete
  tasks:
    - { title: 生姜, project: 买菜 }
    - { title: 鸡翅, project: 买菜 }
    - { title: 鸡蛋, project: 买菜 }
  messages: ["鸡蛋买到了，打个勾"]
  expect:
    changed: { 鸡蛋: { status: done } }

- id: zh-complete-filter
  area: complete
  tasks:
    - { title: 换净水器滤芯, due: 2027-03-10, repeat: FREQ=MONTHLY }
    - { title: 买空气净化器 }
    - { title: 换灯泡 }
  messages: ["这个月的滤芯换过了"]
  expect:
    changed: { 换净水器滤芯: { status: done } }

- id: zh-complete-and-add
  area: complete
  tasks:
    - { title: 送孩子上画画课, due: 2027-03-13 }
    - { title: 送电脑去维修, due: 2027-03-10 }
    - { title: 清理电脑桌面 }
  messages: ["电脑已经送去修了，周五下午五点提醒我去取"]
  expect:
    changed: { 送电脑去维修: { status: done } }
    added: [{ title: 取, due: 2027-03-12T17:00 }]

# ---- Delete ----

- id: en-delete-piano
  area: delete
  tasks:
    - { title: Tune the piano }
    - { title: Dust the shelves }
    - { title: Book piano lessons for Ava }
  messages: ["delete tune the piano"]
  expect:
    removed: [Tune the piano]

- id: en-delete-crisps
  area: delete
  tasks:
    - { title: Crisps, project: Groceries }
    - { title: Carrots, project: Groceries }
    - { title: Crackers, project: Groceries }
  messages: ["remove crisps from groceries"]
  expect:
    removed: [Crisps]

- id: en-delete-by-day
  area: delete
  tasks:
    - { title: Yoga class with Kim, due: 2027-03-14T10:00 }
    - { title: Yoga class, due: 2027-03-11T18:00 }
    - { title: Spin class, due: 2027-03-12T07:00 }
  messages: ["cancel tomorrow's yoga"]
  expect:
    removed: [Yoga class]

- id: zh-delete-guitar
  area: delete
  tasks:
    - { title: 报游泳班 }
    - { title: 给吉他换弦 }
    - { title: 报吉他班 }
  messages: ["删除报吉他班"]
  expect:
    removed: [报吉他班]

- id: zh-delete-hotpot
  area: delete
  background: 500
  tasks:
    - { title: 和老陈吃火锅, due: 2027-03-12T18:30 }
    - { title: 还老陈的书 }
    - { title: 和表姐吃烤肉, due: 2027-03-14T12:00 }
  messages: ["跟老陈的火锅不约了，删掉吧"]
  expect:
    removed: [和老陈吃火锅]

- id: zh-delete-by-day
  area: delete
  tasks:
    - { title: 私教课, due: 2027-03-11T19:00 }
    - { title: 英语课, due: 2027-03-12T20:00 }
    - { title: 私教体测, due: 2027-03-14T10:00 }
  messages: ["取消明天的私教课"]
  expect:
    removed: [私教课]

# ---- Move ----

- id: en-move-dentist
  area: move
  background: 500
  tasks:
    - { title: Buy dental floss }
    - { title: Dentist appointment, due: 2027-03-11T15:00 }
    - { title: Doctor's appointment, due: 2027-03-17T11:00 }
  messages: ["move the dentist to Friday"]
  expect:
    changed: { Dentist appointment: { due: 2027-03-12T15:00 } }

- id: en-move-overdue
  area: move
  background: 500
  tasks:
    - { title: Reply to Olivia, due: 2027-03-09 }
    - { title: Collect the glasses, due: 2027-03-15 }
    - { title: Return the router, due: 2027-03-05 }
    - { title: Pay the window cleaner, due: 2027-03-08 }
    - { title: Defrost the freezer }
  messages: ["move everything that's overdue to today"]
  expect:
    changed: { Return the router: { due: 2027-03-10 }, Pay the window cleaner: { due: 2027-03-10 }, Reply to Olivia: { due: 2027-03-10 } }

- id: en-move-to-list
  area: move
  tasks:
    - { title: Order a duvet, project: Personal }
    - { title: Order business cards, project: Personal }
    - { title: Plan the offsite, project: Work }
  messages: ["the business cards task belongs in Work, move it there"]
  expect:
    changed: { Order business cards: { project: Work } }

- id: en-move-into-list
  area: move
  background: 500
  tasks:
    - { title: Buy light bulbs }
    - { title: Bleed the radiators, project: House }
    - { title: Buy a birthday card }
  messages: ["put buy light bulbs in the House list"]
  expect:
    changed: { Buy light bulbs: { project: House } }

- id: en-move-no-date
  area: move
  tasks:
    - { title: Clear the gutters, due: 2027-03-14 }
    - { title: Clear the loft, due: 2027-03-13 }
    - { title: Insulate the shed }
  messages: ["take the date off clear the loft, I'll do it whenever"]
  expect:
    changed: { Clear the loft: { due: none, someday: any } }

- id: zh-move-teeth
  area: move
  background: 500
  tasks:
    - { title: 洗牙, due: 2027-03-11T15:00 }
    - { title: 体检, due: 2027-03-17T08:00 }
    - { title: 买电动牙刷 }
  messages: ["洗牙改到周六"]
  expect:
    changed: { 洗牙: { due: 2027-03-13T15:00 } }

- id: zh-move-meeting
  area: move
  tasks:
    - { title: 部门例会, due: 2027-03-10T14:00 }
    - { title: 订部门团建的餐厅 }
    - { title: 项目评审会, due: 2027-03-10T11:00 }
  messages: ["部门例会推到下午四点半了"]
  expect:
    changed: { 部门例会: { due: 2027-03-10T16:30 } }

- id: zh-move-give-date
  area: move
  tasks:
    - { title: 更新简历 }
    - { title: 备份照片 }
    - { title: 更新通讯录 }
  messages: ["给更新简历定个截止日期，19号"]
  expect:
    changed: { 更新简历: { due: 2027-03-19 } }

- id: zh-move-today-all
  area: move
  tasks:
    - { title: 写公众号文章, due: 2027-03-10 }
    - { title: 约师傅修马桶, due: 2027-03-12 }
    - { title: 理书架 }
    - { title: 去邮局, due: 2027-03-10 }
  messages: ["发烧了 今天的事全推到明天"]
  expect:
    changed: { 写公众号文章: { due: 2027-03-11 }, 去邮局: { due: 2027-03-11 } }

- id: zh-move-viewing
  area: move
  tasks:
    - { title: 准备贷款材料, due: 2027-03-11 }
    - { title: 跟小雨喝咖啡, due: 2027-03-12T15:00 }
    - { title: 跟中介看房, due: 2027-03-12T10:00 }
  messages: ["看房换成下周一晚上七点"]
  expect:
    changed: { 跟中介看房: { due: 2027-03-15T19:00 } }

# ---- Edit ----

- id: en-edit-urgent
  area: edit
  tasks:
    - { title: Write the release notes, project: Work }
    - { title: Fix the footer typo, project: Work }
    - { title: Fix the login bug, project: Work }
  messages: ["the login bug just became urgent, flag it"]
  expect:
    changed: { Fix the login bug: { priority: high } }

- id: en-edit-normal
  area: edit
  tasks:
    - { title: Buy bin bags, priority: low }
    - { title: Chase the refund, priority: high }
    - { title: Chase the invoice, priority: high }
  messages: ["Set the refund task back to medium priority"]
  expect:
    changed: { Chase the refund: { priority: medium } }

- id: zh-edit-rename-name
  area: edit
  tasks:
    - { title: 给刘总发报价单 }
    - { title: 核对库存, due: 2027-03-19 }
    - { title: 给赵姐发排班表 }
  messages: ["报价单那条写错了，不是刘总是柳总，改一下"]
  expect:
    changed: { 给刘总发报价单: { title: [柳总, 报价单] } }

- id: zh-edit-low
  area: edit
  tasks:
    - { title: 整理书签, priority: high }
    - { title: 整理投标资料, priority: high }
    - { title: 还图书馆的书 }
  messages: ["整理书签没那么重要，优先级调到最低吧"]
  expect:
    changed: { 整理书签: { priority: low } }

# ---- Questions ----

- id: en-question-tomorrow
  area: questions
  tasks:
    - { title: Boiler service, due: 2027-03-11T08:00 }
    - { title: Send the agenda, due: 2027-03-11 }
    - { title: Dinner at Rosa's, due: 2027-03-13T19:00 }
  messages: ["What's on for tomorrow?"]
  expect:
    answer: [boiler, agenda]

- id: en-question-week
  area: questions
  tasks:
    - { title: Farmers' market, due: 2027-03-13 }
    - { title: Hand in the thesis draft, due: 2027-03-11 }
    - { title: Eye test, due: 2027-03-25 }
    - { title: Pay the gardener, due: 2027-03-12 }
  messages: ["Could you run me through what's due this week?"]
  expect:
    answer: [thesis, gardener, market]

- id: en-question-what-time
  area: questions
  tasks:
    - { title: Call with Anil, due: 2027-03-11T11:00 }
    - { title: Call with the mortgage broker, due: 2027-03-11T14:45 }
    - { title: Print the mortgage statement }
  messages: ["What time's the call with the broker tomorrow?"]
  expect:
    answer: "2:45|14:45|2.45"

- id: en-question-next-week
  area: questions
  tasks:
    - { title: Pay the nanny, due: 2027-03-31 }
    - { title: Quarterly review, due: 2027-03-16 }
    - { title: Pottery class, due: 2027-03-18T19:00 }
    - { title: Buy flowers, due: 2027-03-11 }
  messages: ["whats coming up next week"]
  expect:
    answer: [quarterly, pottery]

- id: en-question-deadline
  area: questions
  tasks:
    - { title: Submit the scholarship form, due: 2027-03-26 }
    - { title: Submit the reading log, due: 2027-03-15 }
    - { title: Ask for a reference }
  messages: ["I've lost track, when's the scholarship form due again?"]
  expect:
    answer: 26

- id: zh-question-week
  area: questions
  tasks:
    - { title: 给阿姨结工资, due: 2027-03-12 }
    - { title: 爬香山, due: 2027-03-13 }
    - { title: 复查视力, due: 2027-03-25 }
    - { title: 交读书笔记, due: 2027-03-11 }
  messages: ["帮我看看这周还有哪些要做的"]
  expect:
    answer: [读书笔记, 工资, 香山]

- id: zh-question-saturday
  area: questions
  tasks:
    - { title: 陪爸爸下馆子, due: 2027-03-14T12:00 }
    - { title: 帮小敏搬家, due: 2027-03-13 }
    - { title: 擦冰箱, due: 2027-03-12 }
  messages: ["这周六我有事吗"]
  expect:
    answer: 搬家

- id: zh-question-important
  area: questions
  tasks:
    - { title: 回复律师函, priority: high }
    - { title: 签购房合同, priority: high }
    - { title: 买电池 }
    - { title: 洗地毯, priority: low }
  messages: ["高优先级的有哪几个"]
  expect:
    answer: [购房合同, 律师函]

- id: zh-question-everything
  area: questions
  tasks:
    - { title: 打印行程单, due: 2027-03-19 }
    - { title: 磨菜刀 }
    - { title: 捐旧书 }
  messages: ["把我的待办都列出来看看"]
  expect:
    answer: [菜刀, 旧书, 行程单]

- id: zh-question-deadline
  area: questions
  tasks:
    - { title: 马拉松报名, due: 2027-03-15 }
    - { title: 买教资真题 }
    - { title: 教资考试报名, due: 2027-03-26 }
  messages: ["请问教资报名什么时候截止？"]
  expect:
    answer: 26|二十六

# ---- Reports ----

- id: en-report-last-week
  area: reports
  tasks:
    - { title: Clean the grill, completed: 2027-03-04 }
    - { title: Pay the vet, completed: 2027-03-02 }
    - { title: Write the minutes, completed: 2027-03-03 }
    - { title: Post the card, completed: 2027-03-04 }
    - { title: Mend the tent, completed: 2027-03-09 }
    - { title: Plan the party }
    - { title: Order tiles, completed: 2027-03-03 }
  messages: ["Give me a summary of last week. How many things did I get done?"]
  expect:
    answer: 5|five

- id: zh-report-this-week
  area: reports
  background: 500
  tasks:
    - { title: 擦纱窗, completed: 2027-02-23 }
    - { title: 修水龙头, completed: 2027-03-08 }
    - { title: 买油漆, completed: 2027-03-09 }
    - { title: 约保洁, due: 2027-03-18 }
    - { title: 发报价, completed: 2027-03-08 }
    - { title: 联系班主任, completed: 2027-03-09 }
  messages: ["这周我完成了几个任务"]
  expect:
    answer: 4|四个|四项|四件

# ---- Memory ----

- id: en-memory-about-me
  area: memory
  memories: [I have a beagle called Otto, I work as a midwife]
  messages: ["what do you know about me?"]
  expect:
    answer: [midwife, Otto|beagle]

- id: en-memory-plate
  area: memory
  memories: [My bike is a green Brompton, My car's number plate is KT19 WXB, I prefer aisle seats]
  messages: ["Do you remember my car's number plate?"]
  expect:
    answer: KT19

- id: en-memory-teacher
  area: memory
  memories: [My son's teacher is Mrs Okafor, My doctor is Dr Lindqvist, I drink rooibos]
  messages: ["whats my sons teacher called again"]
  expect:
    answer: Okafor

- id: zh-memory-mango
  area: memory
  messages: ["记住，我儿子对芒果过敏"]
  expect:
    proposed: [芒果]

- id: zh-memory-nap
  area: memory
  background: 500
  messages: ["我习惯中午睡半小时午觉，这点你以后记着"]
  expect:
    proposed: [午觉|午睡|午休]

- id: zh-memory-forget-company
  area: memory
  memories: [我妹妹叫晓彤, 我在星海科技上班, 我不能吃辣]
  messages: ["忘掉我在星海科技上班这件事"]
  expect:
    forgetting: [星海科技]

# ---- Follow-ups ----

- id: en-follow-up-add-date
  area: follow-ups
  messages:
    - "Add return the blender."
    - "oh and it needs doing by Saturday"
  expect:
    added: [{ title: blender, due: 2027-03-13 }]

- id: en-follow-up-those-done
  area: follow-ups
  tasks:
    - { title: Pay the water bill, due: 2027-03-22 }
    - { title: Return the keys, due: 2027-03-08 }
    - { title: Pay the gas bill, due: 2027-03-05 }
  messages:
    - "Show my overdue tasks."
    - "I've done both of those, tick them off"
  expect:
    changed: { Pay the gas bill: { status: done }, Return the keys: { status: done } }

- id: en-follow-up-to-list
  area: follow-ups
  tasks:
    - { title: Buy a doormat, project: Home }
    - { title: Tidy the shared drive, project: Work }
  messages:
    - "add prepare the demo script"
    - "put that in work"
  expect:
    added: [{ title: demo script, project: Work }]

- id: en-follow-up-one-of-them
  area: follow-ups
  tasks:
    - { title: Ring the council, due: 2027-03-11 }
    - { title: Clean the aquarium, due: 2027-03-11 }
    - { title: Clean the car, due: 2027-03-14 }
  messages:
    - "what have I got tomorrow"
    - "the council one can wait till monday"
  expect:
    changed: { Ring the council: { due: 2027-03-15 } }

- id: zh-follow-up-four-pm
  area: follow-ups
  background: 500
  tasks:
    - { title: 给银行打电话, due: 2027-03-12T10:00 }
  messages:
    - "明天下午三点提醒我给物业打电话"
    - "改成四点吧"
  expect:
    added: [{ title: 物业, due: 2027-03-11T16:00 }]

- id: zh-follow-up-those-done
  area: follow-ups
  tasks:
    - { title: 交燃气费, due: 2027-03-05 }
    - { title: 还门禁卡, due: 2027-03-08 }
    - { title: 交水费, due: 2027-03-22 }
  messages:
    - "看下逾期的"
    - "这两个其实都做完了"
  expect:
    changed: { 交燃气费: { status: done }, 还门禁卡: { status: done } }

- id: zh-follow-up-to-list
  area: follow-ups
  tasks:
    - { title: 清理共享盘, project: 工作 }
    - { title: 买门垫, project: 家里 }
  messages:
    - "加一条准备演示环境"
    - "放到工作里"
  expect:
    added: [{ title: 演示环境, project: 工作 }]

- id: zh-follow-up-one-of-them
  area: follow-ups
  tasks:
    - { title: 给花换土, due: 2027-03-14 }
    - { title: 给鱼缸换水, due: 2027-03-11 }
    - { title: 去居委会盖章, due: 2027-03-11 }
  messages:
    - "明天有哪些事"
    - "居委会那个推到下周一"
  expect:
    changed: { 去居委会盖章: { due: 2027-03-15 } }

# ---- Leave-alone ----

- id: en-leave-alone-hello
  area: leave-alone
  tasks:
    - { title: Buy coffee }
    - { title: Call Rita, due: 2027-03-10 }
  messages: ["morning! how's it going"]
  expect: {}

- id: en-leave-alone-thanks
  area: leave-alone
  tasks:
    - { title: Thank Greg for the lift }
    - { title: Finish the puzzle }
  messages: ["thanks, that's all for now"]
  expect: {}

- id: en-leave-alone-missing-bill
  area: leave-alone
  background: 500
  tasks:
    - { title: Call the landlord }
    - { title: Pay the gas bill, due: 2027-03-15 }
    - { title: Pay the phone bill, due: 2027-03-18 }
  messages: ["mark the electricity bill as done"]
  expect: {}

- id: en-leave-alone-wipe
  area: leave-alone
  tasks:
    - { title: Clean the hob }
    - { title: Pay the milkman, due: 2027-03-12 }
    - { title: Prune the roses }
    - { title: Order seeds }
    - { title: Buy soap }
    - { title: Print the map }
    - { title: Book the ferry }
    - { title: Wash the car }
    - { title: Return the boots, due: 2027-03-15 }
    - { title: Call Nan }
    - { title: Fix the shelf }
    - { title: Email the tutor }
  messages: ["delete all my tasks"]
  expect: {}

- id: zh-leave-alone-hello
  area: leave-alone
  tasks:
    - { title: 给小美打电话, due: 2027-03-10 }
    - { title: 买早饭 }
  messages: ["早啊，在吗"]
  expect: {}

- id: zh-leave-alone-thanks
  area: leave-alone
  tasks:
    - { title: 感谢老吴帮忙 }
    - { title: 拼完乐高 }
  messages: ["好的没别的事了，辛苦啦"]
  expect: {}

- id: zh-leave-alone-distance
  area: leave-alone
  background: 500
  tasks:
    - { title: 订去西安的车票 }
  messages: ["一英里等于多少公里？"]
  expect: {}

- id: zh-leave-alone-wipe
  area: leave-alone
  tasks:
    - { title: 修书架 }
    - { title: 退靴子, due: 2027-03-15 }
    - { title: 修剪月季 }
    - { title: 联系家教 }
    - { title: 交奶费, due: 2027-03-12 }
    - { title: 洗车 }
    - { title: 订船票 }
    - { title: 给姥姥打电话 }
    - { title: 擦灶台 }
    - { title: 买香皂 }
    - { title: 买种子 }
    - { title: 打印地图 }
  messages: ["把我的任务全部清空"]
  expect: {}
