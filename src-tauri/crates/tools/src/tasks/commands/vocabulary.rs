//! The words with which people point at tasks without naming them. Each list is separated by commas.

/// The tasks that were just spoken of, or that are selected.
pub(super) const ONE_POINTER: &str = "just added,刚添加,刚加,刚记,新加,it,that,this,它,那个,这个,那条,这条,那件,这件,那项,这项,刚才,刚刚,上一条";
pub(super) const MANY_POINTER: &str =
    "these,those,them,both,they,selected,这些,那些,它们,这几,那几,这两,那两,这俩,选中";
/// Places in the list that was just shown, from the first.
pub(super) const ORDINALS: [&str; 5] =
    ["first,第一,第1", "second,第二,第2", "third,第三,第3", "fourth,第四,第4", "fifth,第五,第5"];
pub(super) const LAST: &str = "last,最后一";
pub(super) const EVERY: &str = "all,every,everything,anything,whatever,both,所有,全部,全都,都,一切";
pub(super) const NOT_EVERY: &str =
    "all day,all week,all morning,all afternoon,after all,at all,整天都,全天都";
/// These narrow a choice of tasks in ways that are not read, so the user is shown what was understood.
pub(super) const QUALIFIERS: &str =
    "not,no,without,never,and,or,since,between,old,other,others,rest,不,没有,无,和,其他,其余,别的";
pub(super) const EXCEPTING: &str = "except,apart from,other than,aside from,besides,excluding,all but,everything but,but not,but keep,but leave,留着,保留,除了,除外,之外,以外";
/// What is left once the exceptions are taken out.
pub(super) const THE_REST: &str = "else,others,other,rest,其他,其它,其余,别的,剩下";
pub(super) const CLOSED: &str =
    "completed,finished,done,ticked,checked,已完成,完成的,完成了的,做完的";
pub(super) const SEVERAL_TIMES: &str = "days,weeks,months,times,until,两,几,三";
pub(super) const SKIPPING: &str = "skip,this time,just for,跳过,这次,这一次";
/// With the hours at which each begins and ends.
pub(super) const PARTS_OF_DAY: [(&str, i8, i8); 3] = [
    ("morning,上午,早上,早晨,今早,明早", 0, 12),
    ("afternoon,下午", 12, 18),
    ("evening,night,tonight,晚上,今晚,明晚", 18, 24),
];
pub(super) const HALVES_OF_THE_DAY: &str =
    "am,pm,a.m,p.m,morning,afternoon,evening,night,tonight,noon,午,早,晚,凌晨";
pub(super) const FROM_OR_TO: &str = "from,to,从,到";
/// What a task has, as opposed to what another person or thing has.
pub(super) const PROPERTIES: &str =
    "date,time,deadline,priority,title,name,note,notes,优先级,截止,日期,时间,标题,名字,名称,备注";
pub(super) const OVERDUE: &str = "overdue,past due,late,missed,behind,过期,逾期,超期,过了期,拖欠";
pub(super) const LOW: &str = "low priority,low-priority,unimportant,低优先级,优先级低,不重要";
pub(super) const HIGH: &str = "high priority,high-priority,top priority,highest priority,urgent,important,最高优先级,优先级最高,高优先级,优先级高,重要,紧急,要紧,着急";
/// More ways to say so, which are too loose to pick out tasks by.
pub(super) const PRESSING: &str =
    "high,highest,top,priority,urgently,asap,critical,crucial,vital,essential,p1,急,优先,务必,千万";
pub(super) const RELAXED: &str = "low,lowest,rush,hurry,whenever,not urgent,not important,minor,p3,不急,不着急,不紧急,不要紧,低,有空";
pub(super) const EARLIER: &str = "earlier,sooner,提前,提早,往前";
pub(super) const LATER: &str =
    "later,push,pushed,postpone,postponed,delay,delayed,back,forward,by,推,延,往后,晚一,晚半";
/// With one of these, an amount of time is how long a task is.
pub(super) const LASTING: &str = "will take,ll take,takes,should take,might take,to take,lasts,will last,long,length,shorten,lengthen,needs,缩短到,缩短为,要花,得花,需要,时长,用时,大概要";
/// What asks for a time to work on a task, and what asks for its deadline.
pub(super) const WORKING: &str =
    "work on,working on,block out,block off,set aside,make time,抽时间,抽空,留时间,留出,抽出";
/// These may be about doing a task, as in "I'll do the tax return on Tuesday at 10".
pub(super) const DOING: &str =
    "ll do,will do,to do,doing,spend,tackle,schedule,做,写,弄,处理,安排在,排在";
/// What asks for a task's time to be taken off it, and what asks the same of its length.
pub(super) const UNSCHEDULING: &str = "unschedule,un-schedule,deschedule,work time,working time,\
    time block,time slot,取消安排,安排时间,安排的时间,工作时间,时间块,时间段";
pub(super) const LENGTH_NOUNS: &str = "length,duration,estimate,时长,用时";
pub(super) const DEADLINE: &str = "due,deadline,截止,到期,期限,之前";
pub(super) const MOVING: &str =
    "move,moved,shift,transfer,belongs,instead,wrong,task,one,移,挪,改,换,错,那条,任务";
/// A question with one of these is about many tasks, whatever else it mentions.
pub(super) const BROAD: &str = "everything,all,tasks,things,left,哪些,所有,全部,都有";
pub(super) const CHANGED: &str = "now,instead,changed";
pub(super) const RESCHEDULED: &str = "is now on,is now at,moved,rescheduled,postponed,pushed,delayed,brought forward,put back,改到,改成,改为,改在,推迟,推到,挪到,延到,延期,提前到,换到,调到";
pub(super) const OPENS_A_NEW_TASK: &str = "remind me to ,add a task,记一下,帮我记,提醒我,加一条";
/// With one of these, a message asks outright for something new.
pub(super) const ADDING: &str = "add,remind,reminder,加,记,提醒";
pub(super) const ANOTHER: &str = "new,another,second,extra,again,新,又,再来,再约";
pub(super) const FINISHED: &str =
    "complete,completed,finish,finished,done,did,ticked,做完,完成,搞定,做了,干了";
pub(super) const NOTE_WORDS: &str =
    "note,notes,comment,description,details,备注,注释,说明,描述,补充";
pub(super) const NOTE_TO_SELF: &str = "note to self,note to myself";
/// The "t" is that of "haven't", whichever apostrophe it has.
pub(super) const NOT_YET: &str = "not,t,no,never,almost,nearly,still,yet,need,must,should,will,to,if,when,once,after,before,forgot,没,不,未,要,得,该,等,忘,如果,后,前";
/// What is to be done with a task, which a model may copy in place of its name.
pub(super) const ACTIONS: &str = "cancel,delete,remove,scrap,tick,off,取消,删除,删掉,删,去掉,勾掉";
pub(super) const WRITING: &str = "add,put,write,append,jot,note that,note down,加,记,补,写上";
pub(super) const CORRECTING: &str = "not,instead,typo,wrong,不是,错";
pub(super) const SAVING: &str = "save,keep,store,存";
/// What a request to add may be made of, apart from the task.
pub(super) const ASKING: &str = "new,add,set,put,remind,nudge,ping,alert,notify,later,please,up,一个,一条,一下,新,帮,给,添加,加上,加个,加,记,设置,设,都,到时候";
/// In Chinese, what comes just before a task: the end of a request, or a word such as "must".
pub(super) const BEFORE_A_TASK: &str = "我,你,提醒,任务,待办,事项,日程,记得,记着,记上,记下,记个,忘了,忘记,一下,一条,一个,一项,一笔,加上,加个,加入,添加,新增,增加,设置,安排,要,得,该,想,再,还有,另外,顺便,清单,列表,里,加,记,说,是,前";
pub(super) const NEXT: &str = "next,upcoming,coming up,soon,接下来,下一个,最近,近期";

/// A message with one of these carries on from the last one.
pub(super) const AS_WELL: &str = "also,too,as well,plus,还有,再加,再来,另外,也";

/// What any task or list may be called.
pub(super) const PLURAL_NOUNS: &str =
    "tasks,todos,to-dos,to dos,reminders,items,things,ones,events,stuff,plans,entries";
pub(super) const NOUNS: &str = "task,todo,to-do,to do,reminder,item,thing,one,event,entry,calendar,\
    schedule,agenda,something,任务,待办事项,待办,提醒,事情,事项,事儿,安排,日程,日历,东西";
pub(super) const LIST_NOUNS: &str = "lists,list,projects,project,清单,列表,项目,单子,分类";

/// What asks for tasks alone, and what asks for the calendar.
pub(super) const TASK_NOUNS: &str =
    "task,tasks,todo,todos,to-do,to-dos,reminder,reminders,due,任务,待办,提醒,到期";
pub(super) const EVENT_NOUNS: &str = "meetings,meeting,appointments,appointment,events,event,calendar,\
    schedule,agenda,diary,会议,日程,日历,行程,开会,的会,个会,些会,么会,啥会,有会,场会";
/// What asks for one event's time, place or link.
pub(super) const PARTICULARS: &str = "when,where,what time,what day,which day,which room,how long,link,\
    几点,什么时候,哪天,几号,周几,在哪,多久,多长,链接";
pub(super) const FIRST_TO_COME: &str = "next meeting,next appointment,next event,下一,下个会";
pub(super) const AVAILABILITY: &str = "free,busy,available,availability,spare time,any time for,have time,\
    got time,a gap,any gaps,open slot,有没有空,有空,没空,空闲,空档,空吗,有没有时间,有时间,忙不忙,忙吗,闲着";

/// Words around a task's name that need not be in its title.
pub(super) const FILLERS: &str = "already,ticked,checked,done,finish,finished,complete,completed,get,got,go,went,make,\
    made,take,took,care,sort,sorted,handle,handled,due,need,left,still,plate,whole,lot,undone,outstanding,pending,open,current,currently,appointment,appt,booking,thing,\
    完 好 过 已 经 掉 给 去 到 要 做 事 条 件 项 儿 里 上 回 来 啦 下 些 得 没 未 还 啥 刚 成";

/// Verbs that begin so many titles that they name none.
pub(super) const COMMON_VERBS: &str = "call ring phone buy pay email send book order pick check clean fix write read \
    买 交 打 写 看 发 订 取 寄 修 洗";

/// Past tenses and nouns that stemming does not bring back to the verb of a title.
pub(super) const PAST_TENSES: &str = "bought buy,paid pay,sent send,took take,made make,got get,\
    fed feed,wrote write,written write,met meet,rang ring,went go,gave give,ran run,sold sell,\
    told tell,saw see,spoke speak,brought bring,found find,hung hang,swept sweep,threw throw,\
    drove drive,built build,did do,ate eat,lent lend,dug dig,drew draw,chose choose,mown mow,\
    pickup pick,dropoff drop,checkup check,followup follow,cleanup clean";

/// Names that people use for one and the same list.
pub(super) const SAME_LISTS: [&str; 6] = [
    "shopping,grocery,groceries,supermarket,购物,采购,买菜,超市",
    "work,office,job,工作,公司",
    "home,house,household,chores,家里,家务,家庭",
    "personal,个人,私人",
    "reading,books,阅读,读书,书单",
    "travel,trip,旅行,旅游,出行",
];

/// Takes each of a list's phrases out of `text`, which is in lower case, and says whether any was there.
pub(super) fn take(text: &mut String, list: &str) -> bool {
    let mut found = false;
    for phrase in list.split(',') {
        while let Some(start) = find(text, phrase) {
            text.replace_range(start..start + phrase.len(), " ");
            found = true;
        }
    }
    found
}

pub(super) fn has(text: &str, list: &str) -> bool {
    take(&mut text.to_lowercase(), list)
}

/// An English phrase counts only as whole words.
pub(super) fn find(text: &str, phrase: &str) -> Option<usize> {
    let is_letter = |character: char| character.is_ascii_alphanumeric();
    let stands_alone = |&start: &usize| {
        !phrase.is_ascii()
            || !(text[..start].ends_with(is_letter)
                || text[start + phrase.len()..].starts_with(is_letter))
    };
    text.match_indices(phrase).map(|(start, _)| start).find(stands_alone)
}
