//! Words that are no part of a date, but tell whether their neighbours are one.

use base::Priority;

use super::Word;
use crate::syntax::Meridiem;

#[rustfmt::skip]
pub(super) const WORDS: &[(Word, &str)] = &[
    (Word::Remind, "remind me|please remind me|pls remind me|can you remind me|could you remind me|\
        set a reminder|set reminder|add a reminder|create a reminder|reminder:|\
        提醒我|请提醒我|麻烦提醒我|记得提醒我|提醒我一下|提醒一下我|帮我提醒|提醒:"),
    (Word::LeadIn, "remember to|don't forget to|dont forget to|do not forget to|i need to|i have to|\
        todo:|to do:|to-do:|task:|add a task to|add task:|add a task:|new task:|\
        记得|请记得|别忘了|别忘记|不要忘了|不要忘记|帮我记一下|帮我记下|待办:|添加任务"),
    (Word::RankedLeadIn(Priority::High), "add a high priority task|add a high-priority task|\
        add high priority task|add an urgent task|添加高优先级任务|添加一个高优先级任务|添加一个高优先级的任务"),
    (Word::RankedLeadIn(Priority::Low), "add a low priority task|add a low-priority task|\
        add low priority task|添加低优先级任务|添加一个低优先级任务|添加一个低优先级的任务"),
    // What joins "remind me" to the task.
    (Word::Connector, "to|that|about|of"),

    // What a title says about an hour with no am or pm.
    (Word::Hint(Meridiem::Am), "breakfast|wake|wake up|get up|alarm|sunrise|morning run|morning walk|\
        morning jog|morning swim|早餐|早饭|起床|闹钟|晨跑|早会|晨会|早起|晨读|晨练|早读|早操|早班|早自习"),
    (Word::Hint(Meridiem::Pm), "dinner|supper|drinks|party|movie|concert|bed|晚餐|晚饭|晚宴|晚会|夜宵|睡觉|下班|\
        夜跑|夜班|晚班|晚自习|看电影"),

    // Names of days and months that are everyday words too.
    (Word::Ambiguous, "sat|sun|may|march|mar|五一|六一|二月二"),

    // These name a day that cannot be read, so a time beside one is not today's.
    (Word::Unread, "ramadan|eid|diwali|holi|hanukkah|passover|yom kippur|rosh hashanah|kwanzaa|lent|advent|pentecost|\
        solstice|equinox|payday|pay day|bank holiday|labour day|new year|half term|next term|next semester|\
        next fortnight|next sprint|next quarter|next time|few days|few weeks|few months|in a few days|in a few weeks|one day|\
        midweek|mid-week|my birthday|tu|th|casual friday|blue monday|super tuesday|taco tuesday|patch tuesday|\
        giving tuesday|sunday school|sunday roast|\
        明后天|今明天|今明两天|明后两天|十一假期|十一长假|十一期间|节|节前|节后|年前|年后|年初|月中|过年|小年|几天|几天后|过几天|下次|下学期|开学|寒假|暑假|发薪日|当天|那天|\
        立春|立夏|立秋|立冬|春分|夏至|秋分|惊蛰|谷雨|芒种|霜降|周七|周八|星期七|星期八|礼拜七|礼拜八|\
        初一|初二|初三|初四|初五|初六|初七|初八|初九|初十|正月|腊月|冬月"),
    // These change the meaning of any date beside them, in a way that was not read.
    (Word::Spoiler, "lunar|农历|阴历|旧历|上旬|中旬|下旬|当地时间|美国时间|欧洲时间|澳洲时间|their time|his time|her time|\
        us time|late next week|later next week|mid next week|late next month|later next month|\
        week before|week after|weekend before|weekend after|month before|month after|\
        the night before|the evening before|the morning after"),

    // Names and set phrases that hold a date word, or would lend one of their characters to it.
    (Word::Decoy, "casual friday|blue monday|super tuesday|taco tuesday|patch tuesday|giving tuesday|\
        summer fridays|casual fridays|lunar eclipse|easter egg|easter eggs|meeting room|saturday night live|monday night football|sunday times|sunday school|\
        sunday roast|usa today|psychology today|today show|tonight show|high noon|sun cream|\
        today programme|mon ami|mon amie|mon amour|mon cheri|mon chéri|mon dieu|\
        good morning|good afternoon|good evening|good night|24/7|7-11|\
        stop by|drop by|swing by|come by|pass by|pop by|stand by|at one with|look at|looking at|aim at|\
        turn on|switch on|log on|try on|carry on|\
        今日头条|今日说法|今日关注|明日之后|明日方舟|明日之子|明日边缘|每日优鲜|每日经济|每日邮报|每日坚果|周六福|\
        后天性|后天免疫|下午茶|上午好|下午好|早上好|晚上好|夜间模式|周末愉快|周末快乐|\
        早晚饭|早晚餐|早晚班|早晚高峰|早晚温差|早晚自习|早中晚饭|早中晚餐|早中晚三餐|早中晚班|\
        快一点|慢一点|早一点|晚一点|多一点|少一点|好一点|大一点|小一点|差一点|有一点|一点点|一点儿|\
        是不是|一下|一起|一定|一直|一些|一样|十分重要|三点水|三点式|两点一线|一日三餐|\
        下周一起|下周一定|这周一起|这周一定|这周一直|本周一定|本周一共|这周一共|\
        周日程|周日志|周日常|周天气|周年|\
        然后|随后|最后|今后|如今|至今|证明|声明|聪明|文明|透明|注明|\
        通过|经过|超过|不过|错过|度过|跳过|目前|当前|内部|内存|内测|\
        正在|在线|关于|由于|对于|线上|线下|网上|楼上|楼下|马上|剩下|留下|记下|写下|版本|成本|\
        初稿|初步|初审|底稿|底层|整理|整合|整改|\
        分享|分析|分配|分类|时间|时候|时尚|半决赛|半程|号码|\
        细节|环节|章节|调节|季节|有空调|有空位|有空间|有时间冲突|有时间限制|明确|华为|敏捷|瑞幸|使用|费用|预约"),

    // These begin with a character that could end a date, as 前 does in 周五前.
    (Word::Compound, "前台|前端|前往|后台|后端|后续|后勤|起床|起草|起飞|起诉"),
    (Word::Compound, "中国|中介|中期|中心|中文|中医|中药|中学|中考|中餐|中行|中信|中山|中秋|中标"),
    // These begin with a decoy, but are none.
    (Word::Compound, "一下午|7-11am|7-11pm"),

    // Parts of the day that need no "in the".
    (Word::Standalone, "lunchtime|lunch time|first thing"),

    // In a line with one of these, "by 5" is an amount.
    (Word::Amount, "increase|decrease|raise|lower|reduce|cut|grow|boost|bump|extend|multiply|divide|\
        scale|shrink|win|lose|off|delay|延长|缩短|增加|减少|推迟|迟到"),

    // After a number, these make it a quantity or a name.
    (Word::Counted, "%|°|$|€|£|percent|per cent|degrees|dollars|dollar|bucks|cents|euros|pounds|usd|eur|\
        cup|cups|tsp|tbsp|teaspoon|tablespoon|oz|lb|lbs|pound|kg|g|ml|litres|liters|gallon|gallons|\
        inch|inches|ft|feet|cm|mm|km|mile|miles|mph|gb|mb|px|x|times|people|persons|guests|kids|\
        items|pieces|pages|copies|tickets|stars|point|points|questions|try|things|places|locations|ratio|aspect|scale|\
        floor|street|avenue|ave|grade|edition|draft|century|anniversary|birthday|attempt|place|\
        个|只|件|张|份|本|条|块|元|角|斤|克|公斤|公里|米|升|杯|勺|瓶|盒|包|袋|箱|位|名|人|次|遍|倍|折|岁|度|页|\
        层|级|项|种|篇|台|套|线|楼|栋|门|床|房|室|馆|厅|口|院|桌|柜|座|车|球|机|字|窗|站台|航站楼|会议室|\
        电池|仓库|文件|选手|病房|公路|地铁|教室|教学楼|宿舍|风球|通道|出口|入口|游|万|亿|店|厂|田|洞|球衣|之间|计划"),

    // After 三点, these make it "three points".
    (Word::Listed, "建议|意见|要求|原因|理由|看法|想法|体会|感想|心得|问题|不足|启示|说明|共识|经验|内容|注意事项"),

    // Before a number, these make it a name.
    (Word::Label, "chapters|exercises|problems|questions|lessons|steps|sections|episodes|version|v|ver|release|build|chapter|ch|section|page|pages|part|step|item|level|lesson|\
        unit|problem|question|exercise|task|issue|ticket|episode|season|volume|figure|table|room|gate|\
        seat|flat|apt|apartment|suite|floor|platform|route|bus|line|size|number|no.|phase|round|grade|\
        option|score|rated|python|ios|iphone|windows|android|\
        路|街|巷|弄|道|第|编号|型号|房间|地铁|总结|注意|补充|强调|以下|如下|几|这|那|有|提|写|买|吃|喝|加|放|记住"),

    // After these, 3:16 and 9/10 are a verse, a ratio or a mark.
    (Word::Cited, "verse|verses|psalm|psalms|genesis|exodus|leviticus|deuteronomy|proverbs|ecclesiastes|\
        isaiah|acts|romans|corinthians|galatians|ephesians|philippians|colossians|hebrews|revelation|\
        surah|quran|ratio|ratio to|ratio of|scale to|timestamp|rated|rating|rated it|rate it|gave it|\
        give it|scored|score of|福音|诗篇|比分|比例|评分|得分|按|配比"),
    // A few words after these, 1:10 is a ratio.
    (Word::Mixing, "mix|dilute|稀释|勾兑"),
    // Books that are people too: John 3:16 is a verse, but "call John 3:15" has a time.
    (Word::Namesake, "matthew|mark|luke|john|james|peter|timothy|daniel|samuel|joshua|jeremiah|ruth"),

    // Dates that are people too, what comes before a person, and how a given name often ends.
    (Word::Name, "april|may|june|august|jan|周天|周一|黎明|清明|国庆|端午|元旦|中秋|重阳|冬至"),
    (Word::Person, "告诉|通知|联系|问|问问|见|感谢|回复"),
    (Word::Surname, "王|李|张|刘|陈|杨|赵|黄|吴|徐|孙|朱|胡|郭|罗|郑|梁"),
    (Word::Title, "老师|医生|大夫|律师|教授|经理|主任|先生|女士|小姐|同学|师傅"),
    // These all but never come straight before a date.
    (Word::Towards, "给|找|向|替|帮|跟|和|与|催|让|把"),
    (Word::GivenName, "明|鸣|宇|华|伟|杰|磊|浩|翔|佑|琪|琦|怡|婷|娜|丽|芳|敏|涛|鹏|辉|凯|峰|昊|轩|瑞|诺|楠|凡|帆|豪"),

    // After one of these, "Monday to Friday" is an old day and a new one.
    (Word::Moving, "move|moved|reschedule|rescheduled|postpone|push|shift it|change|changed|switch|bump"),
    // Before one of these, a date is the old one.
    (Word::MovedTo, "改到|改为|改成|挪到|移到|调到|换到|推迟到|推到|延期到|提前到"),

    // What takes up time in a day, and asking for one.
    (Word::Meeting, "meeting|call|chat|sync|catch-up|catch up|interview|appointment|session|review|workout|run|walk|\
        nap|break|lunch|dinner|workshop|class|lesson|会|会议|的会|的会议"),
    (Word::Arrange, "set up a|set up an|schedule a|schedule an|arrange a|arrange an|book a|book an|安排|安排一个|安排个|约个"),
    // A length after one of these is not the task's own.
    (Word::Timer, "timer|alarm|reminder|snooze|late|every|per|than|to|by|under|over|last|past|first|open|了|是|为|提前|每|每隔|超过|不到|闹钟|定时"),

    // Before a date, these make it the name of something: "the Monday meeting".
    (Word::Determiner, "the|a|an|some|my|our|your|his|her|their|that|i|we|he|she|they|plan|about|of"),

    // What follows these is not when the task is due.
    (Word::Blocker, "since|from|every|each|last|except|第|每|农历|阴历|旧历|自从"),
    (Word::Not, "not|不是"),
    // After these, "a week" is how often.
    (Word::Rate, "twice|thrice|times|2x|3x|4x|5x|6x"),

    // A date may end before these, where before another word its number might be counting it.
    (Word::Follower, "with|to|for|and|or|but|so|then|if|when|in|re|regarding|please|pls|via|from|near|\
        i|we|is ok|is fine|is good|work for|good for|works|would|latest|\
        bring|buy|call|send|pick up|take|go|get|meet|email|clean|book|remind|\
        交|去|到|要|开|发|还|给|和|跟|与|做|来|买|把|找|看|打|吃|见|接|送|取|付|缴|写|回|有|是|叫|约|考|\
        上班|上课|上线|下班|出发|出差|完成|提交|提醒|参加|联系|面试|起床|睡觉|集合|结束|举行|准备|办|体检|复习"),

    // A Chinese date stands after these as it would at the start of the line.
    (Word::Subject, "我|我们|你|你们|他|她|他们|咱们|大家|请|要|将|需要"),
];
