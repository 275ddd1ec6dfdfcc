# Each verb goes with each object of its row, at the _. The subjects are pastimes and side jobs, so
# that a case about daily life shares verbs with them and never means one.

- list: Choir
  verbs: [Print the score of _, Learn the alto part of _, Find a recording of _, Send round notes on _]
  objects: [the Requiem, the Gloria, the madrigals, the Magnificat, the sea shanties]
- list: Choir
  verbs: [Call _, Email _, Pay _, Confirm the concert with _]
  objects: [the accompanist, the organist, the tenor soloist, the verger, the string quartet]
- list: Choir
  verbs: [Buy _, Count _, Label _, Return the borrowed _]
  objects: [music stands, hymnals, choir robes, tuning forks, handbells]
- list: Boat
  verbs: [Check _, Fix _, Clean _, Replace _]
  objects: [the bilge pump, the rudder, the mainsail, the anchor winch, the tiller]
- list: Boat
  verbs: [Buy _, Order more _, Compare prices of _, Pick up _]
  objects: [antifouling, mooring rope, shackles, distress flares, fenders]
- list: Boat
  verbs: [Call _, Text _, Book a visit from _, Pay _]
  objects: [the harbour master, the rigger, the sailmaker, the shipwright, the crane operator]
- list: Bees
  verbs: [Inspect _, Feed _, Weigh _, Move _]
  objects: [the orchard hive, the meadow hive, the new swarm, the nucleus colony, the top-bar hive]
- list: Bees
  verbs: [Buy _, Wash _, Sell the spare _, Put away _]
  objects: [brood frames, queen excluders, bee veils, hive tools, mouse guards]
- list: Bees
  verbs: [Read up on _, Write a talk on _, Ask the apiary club about _, Watch the film on _]
  objects: [varroa, queen rearing, swarm control, wax moths, pollen traps]
- list: Archive
  verbs: [Scan _, Catalogue _, Finish transcribing _, Make a copy of _]
  objects: [the parish registers, the tithe ledgers, the mill diaries, the canal logbooks, the 1911 census]
- list: Archive
  verbs: [Draft the panel on _, Review the chapter on _, Plan a walk around _, Update the page on _]
  objects: [the old tannery, the Roman road, the corn exchange, the almshouses, the tram depot]
- list: Archive
  verbs: [Call _, Write to _, Send the proofs to _, Arrange a tour with _]
  objects: [the county archivist, the curator, the bookbinder, the genealogist, the stonemason]
- list: Model railway
  verbs: [Paint _, Build _, Wire up _, Photograph _]
  objects: [the signal box, the viaduct, the turntable, the goods yard, the level crossing]
- list: Model railway
  verbs: [Buy _, Order _, Sort _, Return the faulty _]
  objects: [point motors, couplings, rail joiners, decoders, buffer stops]
- list: Model railway
  verbs: [Test _, Repair _, Get a valuation of _, Pack _]
  objects: [the tank engine, the diesel shunter, the Pullman coach, the coal wagons, the brake van]

- list: 书法
  verbs: [临摹_, 买_的字帖, 打印_的释文, 整理_的笔记]
  objects: [兰亭序, 多宝塔碑, 曹全碑, 九成宫, 灵飞经]
- list: 书法
  verbs: [买_, 订一批_, 给学员寄_, 清点_]
  objects: [宣纸, 狼毫笔, 印泥, 镇纸, 毛毡]
- list: 书法
  verbs: [给_打电话, 联系_, 给_结账, 约_看展厅]
  objects: [装裱师傅, 篆刻师, 画廊老板, 策展人, 拓片匠人]
- list: 钓鱼
  verbs: [买_, 检查_, 换_, 退多余的_]
  objects: [浮漂, 碳素鱼竿, 抄网, 纺车轮, 铅坠]
- list: 钓鱼
  verbs: [去_探钓点, 查_的水位, 预约_的钓位, 交_的年费]
  objects: [青龙水库, 白鹭湾, 芦苇荡, 月牙湖, 老渡口]
- list: 钓鱼
  verbs: [配_的饵料, 学_的钓法, 写_的垂钓心得, 准备_的线组]
  objects: [鲫鱼, 翘嘴, 鲢鳙, 黄颡, 马口]
- list: 茶室
  verbs: [买_, 试喝_, 给茶友寄_, 补_的货]
  objects: [白毫银针, 凤凰单丛, 六安瓜片, 正山小种, 太平猴魁]
- list: 茶室
  verbs: [洗_, 订做_, 取_, 给_拍照]
  objects: [紫砂壶, 盖碗, 公道杯, 建盏, 竹茶盘]
- list: 茶室
  verbs: [给_打电话, 回复_, 拜访_, 给_付定金]
  objects: [武夷山茶农, 景德镇窑主, 茶艺师, 古琴演奏员, 焙茶师傅]
- list: 观星
  verbs: [拍_, 处理_的叠加图, 查_的升起时刻, 写_的观测记录]
  objects: [猎户座星云, 仙女座星系, 昴星团, 土星环, 木星大红斑]
- list: 观星
  verbs: [修_, 校准_, 借_, 还_]
  objects: [赤道仪, 寻星镜, 导星相机, 广角目镜, 电动调焦器]
- list: 观星
  verbs: [准备_的科普稿, 做_的展板, 发_的观测指南, 提交_的选题]
  objects: [英仙座流星雨, 月全食, 火星冲日, 夏季大三角, 太阳黑子]
- list: 家谱
  verbs: [扫描_, 校对_, 复印_, 完成_的录入]
  objects: [光绪年间的族谱, 祠堂碑文, 老地契, 世系图, 迁徙记]
- list: 家谱
  verbs: [给_打电话, 采访_, 给_寄样书, 约_核对辈分]
  objects: [老族长, 县志办主任, 宗亲会会长, 档案馆馆员, 守祠人]
- list: 家谱
  verbs: [写_, 改_, 排版_, 审定_]
  objects: [续谱序言, 家训注释, 先祖小传, 字辈表, 修谱凡例]
