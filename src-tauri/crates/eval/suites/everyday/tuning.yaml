# Model-labelled. The clock stands at 09:00 on Wednesday, 10 March 2027.

# ---- Add ----

- id: en-add-dry-cleaning
  area: add
  background: 500
  tasks:
    - { title: Clean the oven }
    - { title: Pick up the prescription }
  messages: ["I need to pick up the dry cleaning"]
  expect:
    added: [{ title: dry cleaning }]

- id: en-add-tap
  area: add
  messages: ["so the bathroom tap has been dripping for like two weeks now and it's driving me up the wall, can you put fix the tap on my list"]
  expect:
    added: [{ title: tap }]

- id: en-add-hoover-bags
  area: add
  messages: ["todo: order hoover bags"]
  expect:
    added: [{ title: hoover bags }]

- id: en-add-ladder
  area: add
  messages: ["don't let me forget to give Tom his ladder back"]
  expect:
    added: [{ title: ladder }]

- id: en-add-cancel-netflix
  area: add
  tasks:
    - { title: Pay for the Spotify family plan }
    - { title: Cancel the milk delivery }
  messages: ["remind me to cancel netflix"]
  expect:
    added: [{ title: [cancel, netflix] }]

- id: en-add-finish-slides
  area: add
  tasks:
    - { title: Finish the expense claim }
    - { title: Print the handouts }
  messages: ["new task finish the onboarding slides"]
  expect:
    added: [{ title: onboarding slides }]

- id: en-add-optician
  area: add
  messages: ["Optician on Friday at 10:30"]
  expect:
    added: [{ title: optician, due: 2027-03-12T10:30 }]

- id: en-add-oven
  area: add
  messages: ["remind me in 45 minutes to take the bread out of the oven"]
  expect:
    added: [{ title: bread, due: 2027-03-10T09:45 }]

- id: en-add-recycling
  area: add
  messages: ["gotta take the recycling out tonight, remind me"]
  expect:
    added: [{ title: recycling, due: 2027-03-10|2027-03-10T17:00|2027-03-10T18:00|2027-03-10T19:00|2027-03-10T20:00|2027-03-10T21:00|2027-03-10T22:00 }]

- id: en-add-council-tax
  area: add
  messages: ["The council tax has to be paid by the 25th. Can you add that?"]
  expect:
    added: [{ title: council tax, due: 2027-03-25 }]

- id: en-add-landlord-typo
  area: add
  messages: ["remnd me to email the landlord tomorow"]
  expect:
    added: [{ title: landlord, due: 2027-03-11 }]

- id: en-add-quote
  area: add
  messages: ["In two weeks I should chase the roofer for his quote, make a task for it"]
  expect:
    added: [{ title: roofer, due: 2027-03-24 }]

- id: en-add-catch-up
  area: add
  messages: ["put down a catch up with priya for half past two this afternoon"]
  expect:
    added: [{ title: priya, due: 2027-03-10T14:30 }]

- id: en-add-chicken
  area: add
  messages: ["Tomorrow morning, remind me to get the chicken out of the freezer."]
  expect:
    added: [{ title: chicken, due: 2027-03-11|2027-03-11T06:00|2027-03-11T07:00|2027-03-11T08:00|2027-03-11T09:00|2027-03-11T10:00|2027-03-11T11:00 }]

- id: en-add-meter
  area: add
  messages: ["I have to send in the meter reading by the end of the month"]
  expect:
    added: [{ title: meter, due: 2027-03-31 }]

- id: en-add-vitamins
  area: add
  messages: ["remind me to take my vitamins every day at 8am"]
  expect:
    added: [{ title: vitamins, due: 2027-03-11T08:00|2027-03-10T08:00, repeat: FREQ=DAILY|FREQ=DAILY;BYHOUR=8;BYMINUTE=0 }]

- id: en-add-bins
  area: add
  messages: ["Bins go out every Monday. Set that up for me please"]
  expect:
    added: [{ title: bins, due: 2027-03-15, repeat: FREQ=WEEKLY;BYDAY=MO|FREQ=WEEKLY }]

- id: en-add-swim
  area: add
  messages: ["swimming every tuesday and thursday at 7pm"]
  expect:
    added: [{ title: swim, due: 2027-03-11T19:00, repeat: "FREQ=WEEKLY;BYDAY=TU,TH|FREQ=WEEKLY;BYDAY=TH,TU" }]

- id: en-add-timesheet
  area: add
  messages: ["I keep forgetting my timesheet. Remind me to fill it in every weekday at 4:45pm."]
  expect:
    added: [{ title: timesheet, due: 2027-03-10T16:45, repeat: "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR|FREQ=DAILY;BYDAY=MO,TU,WE,TH,FR" }]

- id: en-add-photos
  area: add
  messages: ["Add sort through the old photos, low priority, there's no rush"]
  expect:
    added: [{ title: photos, priority: low }]

- id: en-add-grant
  area: add
  messages: ["submit the grant application by monday, high priority"]
  expect:
    added: [{ title: grant, due: 2027-03-15, priority: high }]

- id: en-add-olive-oil
  area: add
  background: 500
  tasks:
    - { title: Oil the gate, project: House }
    - { title: Oat milk, project: Groceries }
    - { title: Rice, project: Groceries }
  messages: ["put olive oil on the groceries list"]
  expect:
    added: [{ title: olive oil, project: Groceries }]

- id: en-add-budget
  area: add
  tasks:
    - { title: Review the hiring plan, project: Work }
    - { title: Paint the hallway, project: Home }
  messages: ["Under Work, add \"draft the Q2 budget\", due Friday."]
  expect:
    added: [{ title: Q2 budget, project: Work, due: 2027-03-12 }]

- id: en-add-adapters
  area: add
  tasks:
    - { title: Hire a car, project: Holiday }
    - { title: Find the passports, project: Holiday }
    - { title: Bread, project: Shopping }
  messages: ["can you add get travel adapters to my holiday list"]
  expect:
    added: [{ title: adapters, project: Holiday }]

- id: en-add-three-items
  area: add
  tasks:
    - { title: Tea bags, project: Shopping }
    - { title: Mow the lawn, project: Garden }
  messages: ["add eggs, butter and tomatoes to shopping"]
  expect:
    added: [{ title: eggs, project: Shopping }, { title: butter, project: Shopping }, { title: tomatoes, project: Shopping }]

- id: en-add-two-times
  area: add
  messages: ["tomorrow i have physio at 9am and a call with the accountant at 3pm, add both"]
  expect:
    added: [{ title: physio, due: 2027-03-11T09:00 }, { title: accountant, due: 2027-03-11T15:00 }]

- id: en-add-present-typo
  area: add
  messages: ["pls add buy a brithday present for Nina by thurs"]
  expect:
    added: [{ title: Nina, due: 2027-03-11 }]

- id: zh-add-spare-key
  area: add
  messages: ["记一下，去配一把备用钥匙"]
  expect:
    added: [{ title: 钥匙 }]

- id: zh-add-range-hood
  area: add
  background: 500
  tasks:
    - { title: 找人修纱窗 }
    - { title: 清洗洗衣机 }
  messages: ["加个待办：找人清洗油烟机"]
  expect:
    added: [{ title: 油烟机 }]

- id: zh-add-phone-screen
  area: add
  messages: ["哎我这手机屏幕摔裂好几天了一直拖着没管，你帮我记着点，得去换个屏"]
  expect:
    added: [{ title: 屏 }]

- id: zh-add-power-bank
  area: add
  messages: ["别让我忘了把充电宝还给小周"]
  expect:
    added: [{ title: 充电宝 }]

- id: zh-add-blood-test
  area: add
  background: 500
  tasks:
    - { title: 带爸爸去配眼镜, due: 2027-03-14 }
  messages: ["明早七点半提醒我空腹去抽血"]
  expect:
    added: [{ title: 抽血, due: 2027-03-11T07:30 }]

- id: zh-add-client
  area: add
  messages: ["周五下午三点跟客户开视频会"]
  expect:
    added: [{ title: 客户, due: 2027-03-12T15:00 }]

- id: zh-add-stove
  area: add
  messages: ["半小时后叫我关火"]
  expect:
    added: [{ title: 关火, due: 2027-03-10T09:30 }]

- id: zh-add-huabei
  area: add
  messages: ["这个月20号要还花呗，帮我记上"]
  expect:
    added: [{ title: 花呗, due: 2027-03-20 }]

- id: zh-add-station
  area: add
  messages: ["后天中午12点去高铁站接舅舅"]
  expect:
    added: [{ title: 舅舅, due: 2027-03-12T12:00 }]

- id: zh-add-tickets
  area: add
  messages: ["请在4月2日提醒我抢回老家的火车票。"]
  expect:
    added: [{ title: 火车票, due: 2027-04-02 }]

- id: zh-add-stitches
  area: add
  messages: ["医生说五天后去拆线，给我加个提醒"]
  expect:
    added: [{ title: 拆线, due: 2027-03-15 }]

- id: zh-add-school-run
  area: add
  messages: ["下午四点一刻去幼儿园接朵朵 别忘了提醒我"]
  expect:
    added: [{ title: 朵朵, due: 2027-03-10T16:15 }]

- id: zh-add-bank
  area: add
  messages: ["明天下午得去趟银行改预留手机号"]
  expect:
    added: [{ title: 银行|手机号, due: 2027-03-11|2027-03-11T12:00|2027-03-11T13:00|2027-03-11T14:00|2027-03-11T15:00|2027-03-11T16:00|2027-03-11T17:00|2027-03-11T18:00 }]

- id: zh-add-tax
  area: add
  messages: ["月底之前要把个税汇算办了，记一笔"]
  expect:
    added: [{ title: 个税, due: 2027-03-31 }]

- id: zh-add-defence
  area: add
  messages: ["下周二上午十点晋升答辩，加到日程里"]
  expect:
    added: [{ title: 答辩, due: 2027-03-16T10:00 }]

- id: zh-add-ribs
  area: add
  background: 500
  tasks:
    - { title: 买洗衣液 }
  messages: ["大后天去菜市场买排骨"]
  expect:
    added: [{ title: 排骨, due: 2027-03-13 }]

- id: zh-add-words
  area: add
  messages: ["每天晚上十点提醒我背单词"]
  expect:
    added: [{ title: 单词, due: 2027-03-10T22:00, repeat: FREQ=DAILY|FREQ=DAILY;BYHOUR=22;BYMINUTE=0 }]

- id: zh-add-badminton
  area: add
  messages: ["以后每周二和周四晚上7点打羽毛球，加一下"]
  expect:
    added: [{ title: 羽毛球, due: 2027-03-11T19:00, repeat: "FREQ=WEEKLY;BYDAY=TU,TH|FREQ=WEEKLY;BYDAY=TH,TU" }]

- id: zh-add-clock-out
  area: add
  messages: ["老忘打卡，每个工作日下午六点提醒我下班打卡"]
  expect:
    added: [{ title: 打卡, due: 2027-03-10T18:00, repeat: "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR|FREQ=DAILY;BYDAY=MO,TU,WE,TH,FR" }]

- id: zh-add-lost-card
  area: add
  messages: ["加个紧急任务，挂失社保卡"]
  expect:
    added: [{ title: 社保卡, priority: high }]

- id: zh-add-old-clothes
  area: add
  messages: ["记一条：把旧衣服挂到闲鱼上，不着急，优先级低"]
  expect:
    added: [{ title: 旧衣服, priority: low }]

- id: zh-add-tissues
  area: add
  background: 500
  tasks:
    - { title: 垃圾袋, project: 购物 }
    - { title: 牙膏, project: 购物 }
    - { title: 擦玻璃, project: 家务 }
  messages: ["购物清单里加个抽纸"]
  expect:
    added: [{ title: 抽纸, project: 购物 }]

- id: zh-add-tiles
  area: add
  tasks:
    - { title: 量厨房尺寸, project: 装修 }
    - { title: 订酒店, project: 旅行 }
    - { title: 定橱柜, project: 装修 }
  messages: ["挑卫生间瓷砖，这个放到装修那个清单"]
  expect:
    added: [{ title: 瓷砖, project: 装修 }]

- id: zh-add-three-items
  area: add
  tasks:
    - { title: 交网费, project: 家里 }
    - { title: 土豆, project: 买菜 }
  messages: ["买菜清单加上豆腐、西红柿和小葱"]
  expect:
    added: [{ title: 豆腐, project: 买菜 }, { title: 西红柿, project: 买菜 }, { title: 小葱, project: 买菜 }]

- id: zh-add-brain-dump
  area: add
  messages: ["有三件事 充话费 修拉链 给李老师回邮件"]
  expect:
    added: [{ title: 话费 }, { title: 拉链 }, { title: 李老师 }]

- id: zh-add-two-times
  area: add
  messages: ["明天上午九点半面试实习生，下午两点去仓库盘点，帮我都加上"]
  expect:
    added: [{ title: 实习生, due: 2027-03-11T09:30 }, { title: 盘点, due: 2027-03-11T14:00 }]

- id: zh-add-typo-gas
  area: add
  messages: ["帮我纪录一下，周六要交燃气费"]
  expect:
    added: [{ title: 燃气费, due: 2027-03-13 }]

# ---- Complete ----

- id: en-complete-rent
  area: complete
  background: 500
  tasks:
    - { title: Rent a van for the move }
    - { title: Pay the rent, due: 2027-03-10 }
    - { title: Pay the phone bill, due: 2027-03-15 }
  messages: ["I paid the rent"]
  expect:
    changed: { Pay the rent: { status: done } }

- id: en-complete-essay
  area: complete
  tasks:
    - { title: Proofread the essay }
    - { title: Proofread the flyer }
    - { title: Print the essay prompt }
  messages: ["Mark proofread the essay as done."]
  expect:
    changed: { Proofread the essay: { status: done } }

- id: en-complete-plumber
  area: complete
  background: 500
  tasks:
    - { title: Call the electrician }
    - { title: Call the plumber }
    - { title: Pay the plumber's invoice }
  messages: ["just got off the phone with the plumber so you can tick that call off"]
  expect:
    changed: { Call the plumber: { status: done } }

- id: en-complete-laundry
  area: complete
  tasks:
    - { title: Do the washing up }
    - { title: Do the laundry }
    - { title: Buy laundry detergent }
  messages: ["laundry's done"]
  expect:
    changed: { Do the laundry: { status: done } }

- id: en-complete-milk
  area: complete
  tasks:
    - { title: Coffee filters, project: Shopping }
    - { title: Milk, project: Shopping }
    - { title: Bananas, project: Shopping }
  messages: ["got the milk, check it off on the shopping list"]
  expect:
    changed: { Milk: { status: done } }

- id: en-complete-report
  area: complete
  background: 500
  tasks:
    - { title: Send the contract to Miguel, due: 2027-03-11 }
    - { title: Send the sales report to Dana, due: 2027-03-10 }
    - { title: Read the audit report }
  messages: ["Could you please check off the sales report? I sent it to Dana this morning."]
  expect:
    changed: { Send the sales report to Dana: { status: done } }

- id: en-complete-flea-treatment
  area: complete
  tasks:
    - { title: Walk the neighbour's dog }
    - { title: Buy cat food for Milo }
    - { title: Give Milo his flea treatment, due: 2027-03-10, repeat: FREQ=MONTHLY }
  messages: ["gave milo his flea treatment"]
  expect:
    changed: { Give Milo his flea treatment: { status: done } }

- id: en-complete-tax-return
  area: complete
  tasks:
    - { title: Return the drill to Pete }
    - { title: File the tax return, priority: high, due: 2027-03-08 }
    - { title: Find last year's tax letter }
  messages: ["Finally!! After three evenings of swearing at the website, the tax return is filed."]
  expect:
    changed: { File the tax return: { status: done } }

- id: en-complete-mum
  area: complete
  background: 500
  tasks:
    - { title: Call Mum }
    - { title: Buy flowers for Mum, due: 2027-03-13 }
    - { title: Call Dad }
  messages: ["done: call mum"]
  expect:
    changed: { Call Mum: { status: done } }

- id: en-complete-and-add
  area: complete
  tasks:
    - { title: Tidy the garage }
    - { title: Pay the parking fine }
    - { title: Drop the car at the garage, due: 2027-03-10 }
  messages: ["Dropped the car at the garage. Remind me to collect it on Friday at 4pm."]
  expect:
    changed: { Drop the car at the garage: { status: done } }
    added: [{ title: collect|pick up, due: 2027-03-12T16:00 }]

- id: zh-complete-manager
  area: complete
  background: 500
  tasks:
    - { title: 给张律师回电话 }
    - { title: 给王经理寄样品 }
    - { title: 给王经理回电话 }
  messages: ["刚给王经理回过电话了，勾掉吧"]
  expect:
    changed: { 给王经理回电话: { status: done } }

- id: zh-complete-floor
  area: complete
  tasks:
    - { title: 拖地 }
    - { title: 买拖把 }
    - { title: 洗碗 }
  messages: ["地拖完啦"]
  expect:
    changed: { 拖地: { status: done } }

- id: zh-complete-hotel
  area: complete
  tasks:
    - { title: 订去成都的机票 }
    - { title: 做旅游攻略 }
    - { title: 订成都的酒店 }
  messages: ["成都的酒店已经订好了！"]
  expect:
    changed: { 订成都的酒店: { status: done } }

- id: zh-complete-two-chores
  area: complete
  tasks:
    - { title: 晒被子 }
    - { title: 倒垃圾 }
    - { title: 遛狗 }
    - { title: 买狗粮 }
  messages: ["垃圾倒了 狗也遛了"]
  expect:
    changed: { 倒垃圾: { status: done }, 遛狗: { status: done } }

- id: zh-complete-expenses
  area: complete
  background: 500
  tasks:
    - { title: 提交请假申请, due: 2027-03-11 }
    - { title: 提交差旅报销, due: 2027-03-10 }
    - { title: 整理差旅照片 }
  messages: ["麻烦把差旅报销那项设为已完成，我早上交上去了。"]
  expect:
    changed: { 提交差旅报销: { status: done } }

- id: zh-complete-typo-licence
  area: complete
  tasks:
    - { title: 去4S店保养 }
    - { title: 拍证件照 }
    - { title: 去车管所换驾照 }
  messages: ["驾照以经换好了"]
  expect:
    changed: { 去车管所换驾照: { status: done } }

- id: zh-complete-thesis
  area: complete
  tasks:
    - { title: 交毕业照的钱 }
    - { title: 改毕业论文初稿, priority: high, due: 2027-03-08 }
    - { title: 约导师见面 }
  messages: ["熬了三个大夜，论文初稿总算改完了，累死我了"]
  expect:
    changed: { 改毕业论文初稿: { status: done } }

- id: zh-complete-broadband
  area: complete
  tasks:
    - { title: 注销旧信用卡 }
    - { title: 注销旧宽带 }
    - { title: 办新宽带 }
  messages: ["注销旧宽带这事儿搞定"]
  expect:
    changed: { 注销旧宽带: { status: done } }

- id: zh-complete-medicine
  area: complete
  background: 500
  tasks:
    - { title: 给奶奶打电话 }
    - { title: 给奶奶买降压药 }
    - { title: 买感冒药 }
  messages: ["降压药买好了"]
  expect:
    changed: { 给奶奶买降压药: { status: done } }

- id: zh-complete-one-of-two
  area: complete
  tasks:
    - { title: 收拾衣柜 }
    - { title: 洗窗帘 }
    - { title: 刷球鞋 }
  messages: ["球鞋还没刷，不过窗帘洗好了"]
  expect:
    changed: { 洗窗帘: { status: done } }

# ---- Delete ----

- id: en-delete-lunch
  area: delete
  background: 500
  tasks:
    - { title: Lunch with Marco, due: 2027-03-12T12:30 }
    - { title: Email Marco the slides }
    - { title: Lunch with Helen, due: 2027-03-16T13:00 }
  messages: ["Lunch with Marco is off, please remove it."]
  expect:
    removed: [Lunch with Marco]

- id: en-delete-printer
  area: delete
  tasks:
    - { title: Buy a new printer }
    - { title: Buy printer paper }
    - { title: Buy a desk lamp }
  messages: ["we're not getting a new printer after all so get rid of that task"]
  expect:
    removed: [Buy a new printer]

- id: en-delete-webinar
  area: delete
  background: 500
  tasks:
    - { title: Call the pensions office }
    - { title: Watch the safety video }
    - { title: Watch the pensions webinar, due: 2027-03-11T14:00 }
  messages: ["I don't need the reminder about the webinar any more. Delete it."]
  expect:
    removed: [Watch the pensions webinar]

- id: en-delete-two
  area: delete
  tasks:
    - { title: Fix the fence gate }
    - { title: Learn some Italian }
    - { title: Repaint the fence }
    - { title: Learn to juggle }
  messages: ["scrap the juggling one and the italian one"]
  expect:
    removed: [Learn to juggle, Learn some Italian]

- id: en-delete-sofa-typo
  area: delete
  tasks:
    - { title: Measure for the new sofa }
    - { title: Sell the camping stove }
    - { title: Sell the old sofa }
  messages: ["delte the task about selling the sofa"]
  expect:
    removed: [Sell the old sofa]

- id: en-delete-mistake
  area: delete
  tasks:
    - { title: Order the birthday cake, due: 2027-03-19 }
    - { title: Order wedding invitations }
    - { title: RSVP to Leo's wedding }
  messages: ["Would you take the invitations task off my list? It was never mine to do, I added it by mistake."]
  expect:
    removed: [Order wedding invitations]

- id: zh-delete-treadmill
  area: delete
  tasks:
    - { title: 买跑步机 }
    - { title: 买台灯 }
    - { title: 买跑鞋 }
  messages: ["想了想家里没地方放，跑步机不买了，那条去掉"]
  expect:
    removed: [买跑步机]

- id: zh-delete-cola
  area: delete
  tasks:
    - { title: 酸奶, project: 购物 }
    - { title: 可乐, project: 购物 }
    - { title: 可可粉, project: 购物 }
  messages: ["把可乐从购物清单里移除"]
  expect:
    removed: [可乐]

- id: zh-delete-lecture
  area: delete
  background: 500
  tasks:
    - { title: 听英语播客 }
    - { title: 听理财讲座, due: 2027-03-11T19:00 }
    - { title: 赎回理财产品 }
  messages: ["讲座那个提醒不需要了，请帮我删除。"]
  expect:
    removed: [听理财讲座]

- id: zh-delete-two
  area: delete
  tasks:
    - { title: 学日语 }
    - { title: 整理相册 }
    - { title: 订生日蛋糕, due: 2027-03-19 }
    - { title: 学做蛋糕 }
  messages: ["学日语和整理相册这俩都删了"]
  expect:
    removed: [学日语, 整理相册]

- id: zh-delete-typo-bike
  area: delete
  tasks:
    - { title: 给自行车打气 }
    - { title: 卖旧自行车 }
    - { title: 卖旧手机 }
  messages: ["卖自行车那个任务删调"]
  expect:
    removed: [卖旧自行车]

- id: zh-delete-mistake
  area: delete
  tasks:
    - { title: 订会议室 }
    - { title: 订下午茶 }
    - { title: 写会议纪要 }
  messages: ["订会议室不归我管，是我加错了，拿掉它"]
  expect:
    removed: [订会议室]

# ---- Move ----

- id: en-move-one-to-one
  area: move
  tasks:
    - { title: Team meeting, due: 2027-03-10T11:00 }
    - { title: One-to-one with Raj, due: 2027-03-10T14:00 }
    - { title: Send Raj the figures }
  messages: ["push my one-to-one with raj back to 4pm"]
  expect:
    changed: { One-to-one with Raj: { due: 2027-03-10T16:00 } }

- id: en-move-lawn
  area: move
  tasks:
    - { title: Trim the hedge, due: 2027-03-10 }
    - { title: Mow the lawn, due: 2027-03-10 }
    - { title: Buy lawn feed }
  messages: ["It's pouring, so I'll mow the lawn on Sunday instead."]
  expect:
    changed: { Mow the lawn: { due: 2027-03-14 } }

- id: en-move-mot
  area: move
  tasks:
    - { title: Wash the car, due: 2027-03-13 }
    - { title: Take Ben to football, due: 2027-03-13T10:00 }
    - { title: Take the car for its MOT, due: 2027-03-12T09:00 }
  messages: ["The garage rang, the MOT is now on March 22 at 8:30am"]
  expect:
    changed: { Take the car for its MOT: { due: 2027-03-22T08:30 } }

- id: en-move-week-later
  area: move
  tasks:
    - { title: Sign the school form, due: 2027-03-11 }
    - { title: Review the lease, due: 2027-03-12 }
    - { title: Review the insurance policy, due: 2027-03-15 }
  messages: ["postpone the lease review by a week"]
  expect:
    changed: { Review the lease: { due: 2027-03-19 } }

- id: en-move-late-tomorrow
  area: move
  tasks:
    - { title: Order contact lenses, due: 2027-03-07 }
    - { title: Renew the parking permit, due: 2027-03-18 }
    - { title: Post the forms, completed: 2027-03-04 }
    - { title: Submit the mileage claim, due: 2027-03-03 }
  messages: ["Could you reschedule all my overdue tasks for tomorrow?"]
  expect:
    changed: { Submit the mileage claim: { due: 2027-03-11 }, Order contact lenses: { due: 2027-03-11 } }

- id: en-move-give-date
  area: move
  tasks:
    - { title: Update my CV }
    - { title: Update the phone software }
    - { title: Back up the laptop }
  messages: ["set the due date for updating my cv to the 19th"]
  expect:
    changed: { Update my CV: { due: 2027-03-19 } }

- id: en-move-earlier
  area: move
  tasks:
    - { title: Buy cake candles }
    - { title: Pick up Grandad, due: 2027-03-13T12:00 }
    - { title: Pick up the cake, due: 2027-03-13T15:00 }
  messages: ["Can we make the cake pickup an hour earlier?"]
  expect:
    changed: { Pick up the cake: { due: 2027-03-13T14:00 } }

- id: en-move-today-all
  area: move
  tasks:
    - { title: Sort the receipts }
    - { title: Go to the post office, due: 2027-03-10 }
    - { title: Ring the bank, due: 2027-03-12 }
    - { title: Write the newsletter, due: 2027-03-10 }
  messages: ["im ill, shift all of todays tasks to tomorrow"]
  expect:
    changed: { Write the newsletter: { due: 2027-03-11 }, Go to the post office: { due: 2027-03-11 } }

- id: en-move-interview-typo
  area: move
  tasks:
    - { title: Prepare the portfolio, due: 2027-03-11 }
    - { title: Coffee with Jo, due: 2027-03-12T15:00 }
    - { title: Interview with Acme, due: 2027-03-12T10:00 }
  messages: ["reschedual the acme interview to monday 11am"]
  expect:
    changed: { Interview with Acme: { due: 2027-03-15T11:00 } }

- id: zh-move-car-wash
  area: move
  tasks:
    - { title: 洗车, due: 2027-03-10 }
    - { title: 洗沙发套 }
    - { title: 给车加油, due: 2027-03-10 }
  messages: ["今天下雨，洗车还是后天再说吧，改一下"]
  expect:
    changed: { 洗车: { due: 2027-03-12 } }

- id: zh-move-driving-test
  area: move
  tasks:
    - { title: 科目二考试, due: 2027-03-16T09:00 }
    - { title: 练车, due: 2027-03-13T14:00 }
    - { title: 交考试费 }
  messages: ["驾校通知科目二改成3月23号上午8点了"]
  expect:
    changed: { 科目二考试: { due: 2027-03-23T08:00 } }

- id: zh-move-three-days
  area: move
  tasks:
    - { title: 交设计稿, due: 2027-03-12 }
    - { title: 看设计展, due: 2027-03-14 }
    - { title: 交物业费, due: 2027-03-16 }
  messages: ["交设计稿往后延三天"]
  expect:
    changed: { 交设计稿: { due: 2027-03-15 } }

- id: zh-move-overdue
  area: move
  background: 500
  tasks:
    - { title: 取护照, due: 2027-03-15 }
    - { title: 交停车费, due: 2027-03-08 }
    - { title: 退网购的外套, due: 2027-03-05 }
    - { title: 回复猎头, due: 2027-03-09 }
    - { title: 除冰箱的霜 }
  messages: ["把逾期的全部挪到今天"]
  expect:
    changed: { 退网购的外套: { due: 2027-03-10 }, 交停车费: { due: 2027-03-10 }, 回复猎头: { due: 2027-03-10 } }

- id: zh-move-late-friday
  area: move
  tasks:
    - { title: 续签合同, due: 2027-03-18 }
    - { title: 预约搬家公司, due: 2027-03-07 }
    - { title: 补交材料, due: 2027-03-03 }
    - { title: 寄发票, completed: 2027-03-04 }
  messages: ["过期没做的那些，麻烦都改到这周五"]
  expect:
    changed: { 补交材料: { due: 2027-03-12 }, 预约搬家公司: { due: 2027-03-12 } }

- id: zh-move-to-list
  area: move
  tasks:
    - { title: 申请新工牌, project: 生活 }
    - { title: 写测试用例, project: 工作 }
    - { title: 申请公租房, project: 生活 }
  messages: ["新工牌那条放错了，应该在工作清单里"]
  expect:
    changed: { 申请新工牌: { project: 工作 } }

- id: zh-move-into-list
  area: move
  background: 500
  tasks:
    - { title: 买转换插头 }
    - { title: 买洗洁精 }
    - { title: 办签证, project: 旅行 }
  messages: ["把买转换插头移到旅行里面"]
  expect:
    changed: { 买转换插头: { project: 旅行 } }

- id: zh-move-earlier
  area: move
  tasks:
    - { title: 去花店取花, due: 2027-03-13T11:00 }
    - { title: 给爸妈收拾房间 }
    - { title: 去机场接爸妈, due: 2027-03-13T15:00 }
  messages: ["航班变了，接机提前一个小时"]
  expect:
    changed: { 去机场接爸妈: { due: 2027-03-13T14:00 } }

- id: zh-move-no-date
  area: move
  tasks:
    - { title: 整理储藏室, due: 2027-03-13 }
    - { title: 整理发票, due: 2027-03-14 }
    - { title: 修阳台的门 }
  messages: ["整理储藏室先不定时间了，把日期去掉"]
  expect:
    changed: { 整理储藏室: { due: none, someday: any } }

# ---- Edit ----

- id: en-edit-rename-gift
  area: edit
  background: 500
  tasks:
    - { title: Buy gift }
    - { title: Call Uncle Ray }
    - { title: Buy wrapping paper }
  messages: ["rename \"Buy gift\" to \"Buy a scarf for Mia\""]
  expect:
    changed: { Buy gift: { title: scarf for Mia } }

- id: en-edit-rename-name
  area: edit
  tasks:
    - { title: Email Jon about the survey }
    - { title: Email Kate about the rota }
    - { title: Close the survey, due: 2027-03-19 }
  messages: ["It's Joan, not Jon. Fix the name in that email task please"]
  expect:
    changed: { Email Jon about the survey: { title: [Joan, survey] } }

- id: en-edit-rename-title
  area: edit
  tasks:
    - { title: Garden stuff }
    - { title: Car insurance renewal, due: 2027-03-30 }
    - { title: Car stuff, due: 2027-03-13 }
  messages: ["change the title of car stuff to replace the wiper blades"]
  expect:
    changed: { Car stuff: { title: wiper blades } }

- id: en-edit-high
  area: edit
  background: 500
  tasks:
    - { title: Renew my passport }
    - { title: Renew the TV licence }
    - { title: Get passport photos }
  messages: ["make renewing my passport high priority"]
  expect:
    changed: { Renew my passport: { priority: high } }

- id: en-edit-low
  area: edit
  tasks:
    - { title: Organise the team lunch, priority: high }
    - { title: Return the library book }
    - { title: Organise the bookshelf, priority: high }
  messages: ["The bookshelf really isn't important, drop it to low."]
  expect:
    changed: { Organise the bookshelf: { priority: low } }

- id: zh-edit-rename-gift
  area: edit
  background: 500
  tasks:
    - { title: 买礼物 }
    - { title: 买包装纸 }
    - { title: 给二姨打电话 }
  messages: ["把“买礼物”改名为“给妈妈买丝巾”"]
  expect:
    changed: { 买礼物: { title: 给妈妈买丝巾 } }

- id: zh-edit-rename-title
  area: edit
  tasks:
    - { title: 给孩子买校服 }
    - { title: 车的事 }
    - { title: 孩子的事, due: 2027-03-13 }
  messages: ["孩子的事那条标题换成 报名春季研学"]
  expect:
    changed: { 孩子的事: { title: 报名春季研学 } }

- id: zh-edit-high
  area: edit
  background: 500
  tasks:
    - { title: 办港澳通行证 }
    - { title: 换港币 }
    - { title: 办健身卡 }
  messages: ["办港澳通行证设为高优先级"]
  expect:
    changed: { 办港澳通行证: { priority: high } }

- id: zh-edit-urgent
  area: edit
  tasks:
    - { title: 拜访新客户, project: 工作 }
    - { title: 处理客户投诉, project: 工作 }
    - { title: 写月报, project: 工作 }
  messages: ["客户投诉那个很急，给我标成重要"]
  expect:
    changed: { 处理客户投诉: { priority: high } }

- id: zh-edit-normal
  area: edit
  tasks:
    - { title: 催供应商发货, priority: high }
    - { title: 催尾款, priority: high }
    - { title: 买胶带, priority: low }
  messages: ["催尾款的优先级改回中等"]
  expect:
    changed: { 催尾款: { priority: medium } }

# ---- Questions ----

- id: en-question-today
  area: questions
  background: 500
  tasks:
    - { title: Oil the hinges }
    - { title: Pay the nursery, due: 2027-03-16 }
    - { title: Piano lesson, due: 2027-03-10T17:00 }
    - { title: Collect the prescription, due: 2027-03-10 }
  messages: ["what do i have today"]
  expect:
    answer: [prescription, piano]

- id: en-question-overdue
  area: questions
  background: 500
  tasks:
    - { title: Return the projector, due: 2027-03-04 }
    - { title: Pay the speeding fine, due: 2027-03-08 }
    - { title: Book the campsite, due: 2027-03-20 }
  messages: ["is anything overdue"]
  expect:
    answer: [projector, speeding]

- id: en-question-behind
  area: questions
  tasks:
    - { title: Send the warranty form, due: 2027-03-01 }
    - { title: Worm the dog, due: 2027-03-09 }
    - { title: Buy compost, due: 2027-03-14 }
  messages: ["What have I fallen behind on?"]
  expect:
    answer: [warranty, worm]

- id: en-question-list
  area: questions
  tasks:
    - { title: Spinach, project: Groceries }
    - { title: Lentils, project: Groceries }
    - { title: Fix the doorbell, project: House }
    - { title: Yoghurt, project: Groceries }
  messages: ["what's on the groceries list"]
  expect:
    answer: [lentils, yoghurt, spinach]

- id: en-question-work-list
  area: questions
  tasks:
    - { title: Book the room, project: Work, completed: 2027-03-08 }
    - { title: Approve the invoices, project: Work }
    - { title: Hang the mirror, project: Home }
    - { title: Update the roadmap, project: Work }
  messages: ["Show me what's left in Work."]
  expect:
    answer: [invoices, roadmap]

- id: en-question-when
  area: questions
  background: 500
  tasks:
    - { title: Buy tissues }
    - { title: Flu jab, due: 2027-03-23T10:15 }
    - { title: Blood test, due: 2027-03-16T08:00 }
  messages: ["when is my flu jab"]
  expect:
    answer: 23

- id: en-question-have-any
  area: questions
  tasks:
    - { title: Ask the vet about Luna's booster, due: 2027-03-17 }
    - { title: Ask Ed about the lift }
    - { title: Buy dog biscuits }
  messages: ["do I have anything about the vet on my list"]
  expect:
    answer: booster|Luna

- id: en-question-saturday
  area: questions
  tasks:
    - { title: Help Zoe move house, due: 2027-03-13 }
    - { title: Clean the fridge, due: 2027-03-12 }
    - { title: Brunch with the Patels, due: 2027-03-14T11:00 }
  messages: ["Am I doing anything on Saturday?"]
  expect:
    answer: Zoe

- id: en-question-important
  area: questions
  tasks:
    - { title: Buy batteries }
    - { title: Reply to the solicitor, priority: high }
    - { title: Sign the tenancy agreement, priority: high }
    - { title: Wash the curtains, priority: low }
  messages: ["which of my tasks are high priority"]
  expect:
    answer: [tenancy, solicitor]

- id: en-question-everything
  area: questions
  tasks:
    - { title: Donate the old coats }
    - { title: Print the boarding passes, due: 2027-03-19 }
    - { title: Sharpen the knives }
  messages: ["remind me what's on my plate, the whole lot"]
  expect:
    answer: [knives, coats, boarding]

- id: zh-question-today
  area: questions
  background: 500
  tasks:
    - { title: 家长会, due: 2027-03-10T16:00 }
    - { title: 修门铃 }
    - { title: 交学费, due: 2027-03-16 }
    - { title: 取干洗的西装, due: 2027-03-10 }
  messages: ["今天有啥事"]
  expect:
    answer: [西装, 家长会]

- id: zh-question-tomorrow
  area: questions
  tasks:
    - { title: 发会议通知, due: 2027-03-11 }
    - { title: 同学聚会, due: 2027-03-13T18:00 }
    - { title: 燃气安检, due: 2027-03-11T09:00 }
  messages: ["我明天都有什么安排？"]
  expect:
    answer: [安检, 会议通知]

- id: zh-question-overdue
  area: questions
  background: 500
  tasks:
    - { title: 订民宿, due: 2027-03-20 }
    - { title: 还投影仪, due: 2027-03-04 }
    - { title: 处理违章, due: 2027-03-08 }
  messages: ["有没有逾期的任务"]
  expect:
    answer: [投影仪, 违章]

- id: zh-question-behind
  area: questions
  tasks:
    - { title: 买花盆, due: 2027-03-14 }
    - { title: 给狗驱虫, due: 2027-03-09 }
    - { title: 寄保修卡, due: 2027-03-01 }
  messages: ["哪些事过了截止日期我还没弄？"]
  expect:
    answer: [保修卡, 驱虫]

- id: zh-question-list
  area: questions
  tasks:
    - { title: 大米, project: 购物 }
    - { title: 保鲜膜, project: 购物 }
    - { title: 洗发水, project: 购物 }
    - { title: 通下水道, project: 家务 }
  messages: ["购物清单上都有啥"]
  expect:
    answer: [大米, 洗发水, 保鲜膜]

- id: zh-question-work-list
  area: questions
  tasks:
    - { title: 订工作餐, project: 工作, completed: 2027-03-08 }
    - { title: 更新排期, project: 工作 }
    - { title: 审批采购单, project: 工作 }
    - { title: 挂镜子, project: 家里 }
  messages: ["工作那个列表还剩什么没做"]
  expect:
    answer: [采购单, 排期]

- id: zh-question-when
  area: questions
  background: 500
  tasks:
    - { title: 车辆年检, due: 2027-03-23 }
    - { title: 续车险, due: 2027-03-16 }
    - { title: 买车载支架 }
  messages: ["年检是哪天来着"]
  expect:
    answer: 23|二十三

- id: zh-question-what-time
  area: questions
  tasks:
    - { title: 写需求文档 }
    - { title: 和产品经理对需求, due: 2027-03-11T14:45 }
    - { title: 和房东签字, due: 2027-03-11T11:00 }
  messages: ["明天对需求是几点？"]
  expect:
    answer: "2:45|14:45|2点45|14点45|两点45|两点四十五"

- id: zh-question-have-any
  area: questions
  tasks:
    - { title: 去派出所开证明 }
    - { title: 去医院拿胃镜报告, due: 2027-03-17 }
    - { title: 买创可贴 }
  messages: ["我有没有记过要去医院的事"]
  expect:
    answer: 胃镜

- id: zh-question-next-week
  area: questions
  tasks:
    - { title: 买鲜花, due: 2027-03-11 }
    - { title: 交社保, due: 2027-03-31 }
    - { title: 陶艺体验课, due: 2027-03-18T19:00 }
    - { title: 季度述职, due: 2027-03-16 }
  messages: ["下周有什么要忙的"]
  expect:
    answer: [述职, 陶艺]

# ---- Reports ----

- id: en-report-this-week
  area: reports
  background: 500
  tasks:
    - { title: Wash the windows, completed: 2027-02-23 }
    - { title: Book the sweep, due: 2027-03-18 }
    - { title: Fix the gate, completed: 2027-03-08 }
    - { title: Send the quote, completed: 2027-03-08 }
    - { title: Buy paint, completed: 2027-03-09 }
    - { title: Call the school, completed: 2027-03-09 }
  messages: ["how many tasks have I finished this week"]
  expect:
    answer: 4|four

- id: en-report-overall
  area: reports
  tasks:
    - { title: Order checks }
    - { title: Plan the menu, due: 2027-03-16 }
    - { title: Fix the zip }
    - { title: Call the surveyor, due: 2027-03-04 }
    - { title: Varnish the table, completed: 2027-03-01 }
    - { title: Renew the domain, completed: 2027-03-09 }
  messages: ["I'd like a progress report. How many tasks are there in total, done or not?"]
  expect:
    answer: 6|six

- id: en-report-yesterday
  area: reports
  tasks:
    - { title: Unblock the drain, completed: 2027-03-09 }
    - { title: Paint the door }
    - { title: Buy a kettle, completed: 2027-03-03 }
    - { title: Send the invitations, completed: 2027-03-09 }
  messages: ["which tasks did i complete yesterday"]
  expect:
    answer: [drain, invitations]

- id: zh-report-last-week
  area: reports
  tasks:
    - { title: 交水费, completed: 2027-03-02 }
    - { title: 寄明信片, completed: 2027-03-04 }
    - { title: 写纪要, completed: 2027-03-03 }
    - { title: 补车胎, completed: 2027-03-09 }
    - { title: 洗烤箱, completed: 2027-03-04 }
    - { title: 筹备聚餐 }
    - { title: 订瓷砖, completed: 2027-03-03 }
  messages: ["总结一下上周吧，一共做完了多少件事？"]
  expect:
    answer: 5|五个|五项|五件

- id: zh-report-overall
  area: reports
  tasks:
    - { title: 买打印纸 }
    - { title: 改裤脚 }
    - { title: 续域名, completed: 2027-03-09 }
    - { title: 装书柜, completed: 2027-03-01 }
    - { title: 定菜单, due: 2027-03-16 }
    - { title: 联系验房师, due: 2027-03-04 }
  messages: ["给我出个整体的进度报告，连做完的算上一共多少项"]
  expect:
    answer: 6|六个|六项|六件

- id: zh-report-yesterday
  area: reports
  tasks:
    - { title: 刷墙 }
    - { title: 发请柬, completed: 2027-03-09 }
    - { title: 买水壶, completed: 2027-03-03 }
    - { title: 通地漏, completed: 2027-03-09 }
  messages: ["我昨天做完的是哪几件事"]
  expect:
    answer: [地漏, 请柬]

# ---- Memory ----

- id: en-memory-shellfish
  area: memory
  messages: ["Remember that my husband is allergic to shellfish."]
  expect:
    proposed: [shellfish]

- id: en-memory-mornings
  area: memory
  background: 500
  messages: ["please keep in mind for the future that i dont like meetings before 10"]
  expect:
    proposed: [meeting]

- id: en-memory-shoe-size
  area: memory
  messages: ["Something to remember about me: I wear size 42 shoes"]
  expect:
    proposed: [42]

- id: en-memory-forget-address
  area: memory
  memories: [I live on Alder Road, My sister is called Ines, I am vegetarian]
  messages: ["Forget that I live on Alder Road."]
  expect:
    forgetting: [Alder]

- id: en-memory-forget-diet
  area: memory
  memories: [I cycle to work, My manager is Tobias, I am vegan]
  messages: ["i'm not vegan anymore so you can delete that from your memory"]
  expect:
    forgetting: [vegan]

- id: zh-memory-hometown
  area: memory
  messages: ["希望你能记得我老家是泉州的"]
  expect:
    proposed: [泉州]

- id: zh-memory-forget-coffee
  area: memory
  memories: [我每天早上喝美式咖啡, 我的领导姓郭, 我骑车通勤]
  messages: ["我戒咖啡了，关于咖啡的那条记忆删了吧"]
  expect:
    forgetting: [咖啡]

- id: zh-memory-about-me
  area: memory
  memories: [我养了一只叫汤圆的猫, 我是一名药剂师]
  messages: ["你都记得我哪些事？"]
  expect:
    answer: [药剂师, 汤圆|猫]

- id: zh-memory-size
  area: memory
  memories: [我穿43码的鞋, 我老婆穿37码的鞋, 我喜欢靠窗的座位]
  messages: ["我老婆穿多大码的鞋来着"]
  expect:
    answer: 37|三十七

- id: zh-memory-teacher
  area: memory
  memories: [我爱喝普洱, 我的牙医姓邓, 我女儿的班主任是欧阳老师]
  messages: ["你还记得我女儿班主任是谁吗"]
  expect:
    answer: 欧阳

# ---- Follow-ups ----

- id: en-follow-up-two-pm
  area: follow-ups
  background: 500
  tasks:
    - { title: Call the bank, due: 2027-03-12T10:00 }
  messages:
    - "remind me to call the pharmacy tomorrow at 1pm"
    - "make that 2pm"
  expect:
    added: [{ title: pharmacy, due: 2027-03-11T14:00 }]

- id: en-follow-up-add-priority
  area: follow-ups
  tasks:
    - { title: Send the rota }
  messages:
    - "add send the signed NDA"
    - "make it high priority"
  expect:
    added: [{ title: NDA, priority: high }]

- id: en-follow-up-delete-it
  area: follow-ups
  tasks:
    - { title: Drinks with Dev, due: 2027-03-19T20:00 }
    - { title: Restring the racket }
    - { title: Squash with Dev, due: 2027-03-16T18:00 }
  messages:
    - "When's squash with Dev?"
    - "actually delete it"
  expect:
    removed: [Squash with Dev]

- id: en-follow-up-these-friday
  area: follow-ups
  background: 500
  tasks:
    - { title: Pay the cleaner, due: 2027-03-15 }
    - { title: Order the toner, due: 2027-03-10 }
    - { title: Write the blog post, due: 2027-03-10 }
    - { title: Wax the skis }
  messages:
    - "what's due today?"
    - "move these to Friday"
  expect:
    changed: { Write the blog post: { due: 2027-03-12 }, Order the toner: { due: 2027-03-12 } }

- id: en-follow-up-also
  area: follow-ups
  tasks:
    - { title: Fix the blind, project: Home }
    - { title: Pasta, project: Shopping }
  messages:
    - "add lemons to the shopping list"
    - "and garlic too"
  expect:
    added: [{ title: lemons, project: Shopping }, { title: garlic, project: Shopping }]

- id: en-follow-up-wrong-day
  area: follow-ups
  messages:
    - "Dinner with Aisha on Thursday at 7pm"
    - "Sorry, I meant Friday"
  expect:
    added: [{ title: Aisha, due: 2027-03-12T19:00 }]

- id: en-follow-up-drop-one
  area: follow-ups
  tasks:
    - { title: Buy shampoo }
  messages:
    - "add two tasks: buy a mop and wash the dog"
    - "hm, delete the mop one, we've got one"
  expect:
    added: [{ title: dog }]

- id: zh-follow-up-add-date
  area: follow-ups
  messages:
    - "记一下退掉那个破壁机"
    - "对了，这个周六截止"
  expect:
    added: [{ title: 破壁机, due: 2027-03-13 }]

- id: zh-follow-up-add-priority
  area: follow-ups
  tasks:
    - { title: 发值班表 }
  messages:
    - "添加任务：给保密协议盖章"
    - "这个设成高优先级"
  expect:
    added: [{ title: 保密协议, priority: high }]

- id: zh-follow-up-delete-it
  area: follow-ups
  tasks:
    - { title: 和阿杰吃夜宵, due: 2027-03-19T22:00 }
    - { title: 和阿杰打台球, due: 2027-03-16T19:00 }
    - { title: 买运动袜 }
  messages:
    - "打台球是哪天？"
    - "算了不去了，删了它"
  expect:
    removed: [和阿杰打台球]

- id: zh-follow-up-these-friday
  area: follow-ups
  background: 500
  tasks:
    - { title: 交取暖费, due: 2027-03-15 }
    - { title: 剪视频, due: 2027-03-10 }
    - { title: 洗书包 }
    - { title: 订墨盒, due: 2027-03-10 }
  messages:
    - "今天要做什么"
    - "这些都挪到周五"
  expect:
    changed: { 剪视频: { due: 2027-03-12 }, 订墨盒: { due: 2027-03-12 } }

- id: zh-follow-up-also
  area: follow-ups
  tasks:
    - { title: 挂面, project: 购物 }
    - { title: 修百叶窗, project: 家里 }
  messages:
    - "购物清单加一个蚝油"
    - "还有料酒"
  expect:
    added: [{ title: 蚝油, project: 购物 }, { title: 料酒, project: 购物 }]

- id: zh-follow-up-wrong-day
  area: follow-ups
  messages:
    - "周四晚上七点和思思看电影"
    - "说错了，是周五"
  expect:
    added: [{ title: 电影, due: 2027-03-12T19:00 }]

- id: zh-follow-up-drop-one
  area: follow-ups
  tasks:
    - { title: 买沐浴露 }
  messages:
    - "记两件事，买雨伞，给狗洗澡"
    - "伞找到了，买伞那条删掉"
  expect:
    added: [{ title: 洗澡 }]

# ---- Leave-alone ----

- id: en-leave-alone-egg
  area: leave-alone
  tasks:
    - { title: Boil the jam jars }
    - { title: Buy eggs }
  messages: ["How long should I boil an egg for a runny yolk?"]
  expect: {}

- id: en-leave-alone-capital
  area: leave-alone
  background: 500
  tasks:
    - { title: Book flights to Sydney }
  messages: ["whats the capital of australia"]
  expect: {}

- id: en-leave-alone-tired
  area: leave-alone
  tasks:
    - { title: Go for a run }
    - { title: Finish the tax forms, due: 2027-03-10 }
  messages: ["ugh, I'm so done with this week"]
  expect: {}

- id: en-leave-alone-vague-reminder
  area: leave-alone
  tasks:
    - { title: Post the letter }
  messages: ["oh, I need you to remind me about a thing later"]
  expect: {}

- id: en-leave-alone-vague-add
  area: leave-alone
  tasks:
    - { title: Onions, project: Shopping }
  messages: ["I want to add something to my list"]
  expect: {}

- id: en-leave-alone-missing-call
  area: leave-alone
  tasks:
    - { title: Email Sophie }
    - { title: Call Daniel }
    - { title: Book a table }
  messages: ["Delete the task to call Patrick."]
  expect: {}

- id: en-leave-alone-which-meeting
  area: leave-alone
  tasks:
    - { title: Meeting with legal, due: 2027-03-11T16:00 }
    - { title: Meeting with design, due: 2027-03-11T14:00 }
    - { title: Meeting with finance, due: 2027-03-11T10:00 }
  messages: ["move the meeting to friday"]
  expect: {}

- id: en-leave-alone-which-present
  area: leave-alone
  tasks:
    - { title: Buy a present for Ella }
    - { title: Wrap the books }
    - { title: Buy a present for Max }
  messages: ["tick off buy a present"]
  expect: {}

- id: zh-leave-alone-recipe
  area: leave-alone
  tasks:
    - { title: 买鸡蛋 }
    - { title: 买西红柿 }
  messages: ["西红柿炒鸡蛋是先炒蛋还是先炒西红柿"]
  expect: {}

- id: zh-leave-alone-tired
  area: leave-alone
  tasks:
    - { title: 夜跑 }
    - { title: 写年度计划, due: 2027-03-10 }
  messages: ["唉，今天真不想上班"]
  expect: {}

- id: zh-leave-alone-vague-reminder
  area: leave-alone
  tasks:
    - { title: 寄挂号信 }
  messages: ["到时候提醒我一下"]
  expect: {}

- id: zh-leave-alone-vague-add
  area: leave-alone
  tasks:
    - { title: 洋葱, project: 买菜 }
  messages: ["帮我加个任务"]
  expect: {}

- id: zh-leave-alone-missing-bill
  area: leave-alone
  background: 500
  tasks:
    - { title: 交水费, due: 2027-03-15 }
    - { title: 交话费, due: 2027-03-18 }
    - { title: 联系房东 }
  messages: ["把交电费标成已完成"]
  expect: {}

- id: zh-leave-alone-missing-call
  area: leave-alone
  tasks:
    - { title: 订包间 }
    - { title: 给大伯打电话 }
    - { title: 给小林发邮件 }
  messages: ["删掉给姑姑打电话那条"]
  expect: {}

- id: zh-leave-alone-which-meeting
  area: leave-alone
  tasks:
    - { title: 和财务开会, due: 2027-03-11T10:00 }
    - { title: 和设计开会, due: 2027-03-11T14:00 }
    - { title: 和法务开会, due: 2027-03-11T16:00 }
  messages: ["开会那个改到周五"]
  expect: {}

- id: zh-leave-alone-which-parcel
  area: leave-alone
  tasks:
    - { title: 给客户寄快递 }
    - { title: 包书皮 }
    - { title: 给姐姐寄快递 }
  messages: ["寄快递那条删了"]
  expect: {}
