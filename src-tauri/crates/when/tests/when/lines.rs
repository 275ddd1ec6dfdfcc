//! Quick add.

use base::Priority;
use factotum_when::{Context, DateOrder, Phrase, PhraseKind, QuickAdd, quick_add};

use crate::{NOW, at, cases, check, or_none};

fn read(line: &str) -> QuickAdd {
    quick_add(line, &at(NOW), &[], &[])
}

fn summary(task: &QuickAdd) -> String {
    let mut parts = vec![task.title.clone(), or_none(task.due)];
    parts.extend(task.repeat.as_ref().map(|repeat| repeat.rule().to_owned()));
    parts.extend(task.project.as_ref().map(|project| format!("#{project}")));
    parts.extend(task.tags.iter().map(|tag| format!("@{tag}")));
    parts.extend(task.priority.map(|priority| format!("!{}", priority.name())));
    parts.extend(task.remind.then(|| "remind".to_owned()));
    parts.join(" | ")
}

/// The due date, if the line gives it with just this title left.
fn due_leaving(line: &str, title: &str) -> String {
    let task = read(line);
    if task.title == title { or_none(task.due) } else { summary(&task) }
}

#[test]
fn english_phrases() {
    let table = include_str!("tables/english.txt");
    check(table, |phrase| due_leaving(&format!("call Li {phrase}"), "call Li"));
    check(table, |phrase| due_leaving(phrase, ""));
}

#[test]
fn chinese_phrases() {
    let table = include_str!("tables/chinese.txt");
    check(table, |phrase| due_leaving(&format!("{phrase}开会"), "开会"));
    check(table, |phrase| due_leaving(phrase, ""));
}

#[test]
fn titles_without_a_date_are_left_alone() {
    let plain = |title: &str| QuickAdd { title: title.into(), ..QuickAdd::default() };
    let changed = cases(include_str!("tables/undated.txt"))
        .filter(|title| read(title) != plain(title))
        .map(|title| format!("{title} => {}", summary(&read(title))))
        .collect::<Vec<_>>();
    assert!(changed.is_empty(), "{}", changed.join("\n"));
}

#[test]
fn dates_anywhere_in_the_line() {
    check(
        "tomorrow call Li at 3pm => call Li | 2027-03-11T15:00
        tomorrow morning call Li at 7 => call Li | 2027-03-11T07:00
        at 3 call Li => call Li | 2027-03-10T15:00
        meet at 3 with Li => meet with Li | 2027-03-10T15:00
        tomorrow at 3 call Li => call Li | 2027-03-11T15:00
        dinner with Ana tomorrow at 7 => dinner with Ana | 2027-03-11T19:00
        read John 3:16 tonight => read John 3:16 | 2027-03-10T20:00
        call John 3:15 => call John | 2027-03-10T15:15
        call John 3:16pm => call John | 2027-03-10T15:16
        Call Mum Tomorrow => Call Mum | 2027-03-11
        wake up at 6 => wake up | 2027-03-11T06:00
        over the weekend with Li => with Li | 2027-03-13
        call Li 15th at 3pm => call Li | 2027-03-15T15:00
        3天后续费 => 续费 | 2027-03-13
        3天后面试 => 面试 | 2027-03-13
        周五后续跟进 => 后续跟进 | 2027-03-12
        3点30分发邮件 => 发邮件 | 2027-03-10T15:30
        3点正门集合 => 正门集合 | 2027-03-10T15:00
        十一点点名 => 点名 | 2027-03-10T11:00
        4月5日记得交房租 => 交房租 | 2027-04-05
        会议在三点举行 => 会议举行 | 2027-03-10T15:00
        Li is free next Sunday, I think => Li is free, I think | 2027-03-21
        dentist on 4/5 insurance card => dentist insurance card | 2027-04-05
        sat buy milk => buy milk | 2027-03-13
        lunch at noon downtown => lunch downtown | 2027-03-10T12:00
        会议改到下周四 => 会议改到下周四 | 2027-03-18
        3点线上开会 => 线上开会 | 2027-03-10T15:00
        3点门口集合 => 门口集合 | 2027-03-10T15:00
        明天三点会议室见 => 会议室见 | 2027-03-11T15:00
        4月5号线上会议 => 线上会议 | 2027-04-05
        movie night friday => movie night | 2027-03-12
        stop by tomorrow => stop by | 2027-03-11
        check in tomorrow => check in | 2027-03-11
        put the heating on tomorrow => put the heating on | 2027-03-11
        buy 2 tomorrow => buy 2 | 2027-03-11
        buy tomorrow 2 apples => buy 2 apples | 2027-03-11
        read chapter 7 tonight => read chapter 7 | 2027-03-10T20:00
        read chapter 3 April 5 => read chapter 3 | 2027-04-05
        party friday 20 people => party 20 people | 2027-03-12
        upgrade to 3.12 tomorrow => upgrade to 3.12 | 2027-03-11
        upgrade to 3.12 at 3pm => upgrade to 3.12 | 2027-03-10T15:00
        move the Monday meeting to Friday => move the Monday meeting | 2027-03-12
        file the \"June 5\" minutes by Friday => file the \"June 5\" minutes | 2027-03-12
        measure the 27\" screen tomorrow, and the 32\" => measure the 27\" screen, and the 32\" | 2027-03-11
        Tomorrow: pay rent => pay rent | 2027-03-11
        pay rent, tomorrow. => pay rent. | 2027-03-11
        pay rent (tomorrow) online => pay rent online | 2027-03-11
        pay rent - 4/1 => pay rent | 2027-04-01
        4/1 pay rent => pay rent | 2027-04-01
        tomorrow .env cleanup => .env cleanup | 2027-03-11
        下周三下午3点 review 预算 => review 预算 | 2027-03-17T15:00
        周五前把Q3发票交给财务 => 把Q3发票交给财务 | 2027-03-12
        看一下周五能否上线 => 看一下能否上线 | 2027-03-12
        我15号去上海 => 我去上海 | 2027-03-15
        房租15号交 => 房租交 | 2027-03-15
        明天买一点菜 => 买一点菜 | 2027-03-11
        明天早一点起床 => 早一点起床 | 2027-03-11
        明天3号线换乘 => 3号线换乘 | 2027-03-11
        明天三点建议发给老板 => 三点建议发给老板 | 2027-03-11
        明天下午茶 => 下午茶 | 2027-03-11
        周五前台取件 => 前台取件 | 2027-03-12
        周五点外卖 => 点外卖 | 2027-03-12
        3点分享方案 => 分享方案 | 2027-03-10T15:00
        明天和老王下午两点见面 => 和老王见面 | 2027-03-11T14:00
        明天6点起床 => 起床 | 2027-03-11T06:00
        明天的会议 => 会议 | 2027-03-11
        准备明天的会议 => 准备明天的会议 | 2027-03-11
        交报告，明天 => 交报告 | 2027-03-11
        call明天Li => call Li | 2027-03-11",
        |line| summary(&read(line)),
    );
}

#[test]
fn lead_ins_leave_the_title() {
    check(
        "Remind me to call Li tomorrow => call Li | 2027-03-11 | remind
        remind me tomorrow at 3 to call Li => call Li | 2027-03-11T15:00 | remind
        remind me in 10 minutes about the oven => the oven | 2027-03-10T10:10 | remind
        tomorrow, remind me to pay => pay | 2027-03-11 | remind
        set a reminder for 3pm to stretch => stretch | 2027-03-10T15:00 | remind
        remind me to to-do list => to-do list | none | remind
        add a high priority task: renew my passport => renew my passport | none | !high
        add a low priority task to dust tomorrow => dust | 2027-03-11 | !low
        添加一个高优先级任务：续签护照 => 续签护照 | none | !high
        don't forget to water the plants => water the plants | none
        提醒我明天交房租 => 交房租 | 2027-03-11 | remind
        明天下午3点提醒我开会 => 开会 | 2027-03-11T15:00 | remind
        請提醒我15號繳費 => 繳費 | 2027-03-15 | remind
        记得带伞 => 带伞 | none",
        |line| summary(&read(line)),
    );
}

#[test]
fn projects_tags_and_priorities() {
    check(
        "pay rent #Home @bills @Bills @deep-work p1 => pay rent | none | #Home | @bills | @deep-work | !high
        #\"Side project\" ship it !low => ship it | none | #Side project | !low
        fix #123 in C# #work/api, P2 => fix #123 in C# | none | #work/api | !medium
        plan #friday @today => plan | none | #friday | @today
        call Li at 3 #work => call Li | 2027-03-10T15:00 | #work
        tidy #home #garden => tidy #garden | none | #home
        mail li@example.com p4 => mail li@example.com p4 | none
        say \"p1 #x @y\" => say \"p1 #x @y\" | none
        买菜＃家务＠超市 ！高 明天 => 买菜 | 2027-03-11 | #家务 | @超市 | !high
        写总结 #2027计划 p3 => 写总结 | none | #2027计划 | !low",
        |line| summary(&read(line)),
    );
}

#[test]
fn repeats_in_a_line() {
    check(
        "bins every other Tuesday => bins | 2027-03-16 | FREQ=WEEKLY;INTERVAL=2;BYDAY=TU
        every day stretch at 7am => stretch | 2027-03-11T07:00 | FREQ=DAILY
        send the report weekly => send the report | 2027-03-10 | FREQ=WEEKLY
        weekly report every Friday 4pm => weekly report | 2027-03-12T16:00 | FREQ=WEEKLY;BYDAY=FR
        run every day for 30 minutes => run | 2027-03-10 | FREQ=DAILY
        rent March 31 every month => rent | 2027-03-31 | FREQ=MONTHLY;BYMONTHDAY=-1
        rent every month March 31 => rent | 2027-03-31 | FREQ=MONTHLY;BYMONTHDAY=-1
        every month 2 backups => 2 backups | 2027-03-10 | FREQ=MONTHLY
        yoga on Mondays => yoga | 2027-03-15 | FREQ=WEEKLY;BYDAY=MO
        remind me every morning to stretch => stretch | 2027-03-11T09:00 | FREQ=DAILY | remind
        每月最后一天交房租 => 交房租 | 2027-03-31 | FREQ=MONTHLY;BYMONTHDAY=-1
        每周一三五晚上7点健身 => 健身 | 2027-03-10T19:00 | FREQ=WEEKLY;BYDAY=MO,WE,FR
        每周三次健身 => 三次健身 | 2027-03-10 | FREQ=WEEKLY
        从下周一开始每天跑步 => 跑步 | 2027-03-15 | FREQ=DAILY
        每天早上7点提醒我吃药 => 吃药 | 2027-03-11T07:00 | FREQ=DAILY | remind",
        |line| summary(&read(line)),
    );
}

#[test]
fn the_order_of_day_and_month_is_a_setting() {
    let cx = Context { order: DateOrder::DayFirst, ..at(NOW) };
    check(
        "dentist 3/4 => 2027-04-03
        dentist 3/4/2028 => 2028-04-03
        dentist 12/25 => 2027-12-25
        dentist 2028-03-04 => 2028-03-04
        3.4号看牙 => 2028-03-04",
        |line| or_none(quick_add(line, &cx, &[], &[]).due),
    );
}

#[test]
fn phrases_are_placed_in_utf16_units() {
    let phrase = |kind, start, end, text: &str| Phrase { kind, start, end, text: text.into() };
    let task = read("🎂 提醒我 on Friday 买蛋糕 #家 p1");
    assert_eq!(task.priority, Some(Priority::High));
    assert_eq!(
        task.phrases,
        [
            phrase(PhraseKind::LeadIn, 3, 6, "提醒我"),
            phrase(PhraseKind::Due, 7, 16, "on Friday"),
            phrase(PhraseKind::Project, 21, 23, "#家"),
            phrase(PhraseKind::Priority, 24, 26, "p1"),
        ]
    );
}

#[test]
fn a_phrase_turned_back_stays_text_with_all_its_parts() {
    let line = "watch next Friday at 3pm #films p1";
    check(
        "next Friday at 3pm => watch next Friday at 3pm | none | #films | !high
        #films;p1 => watch #films p1 | 2027-03-19T15:00
        Fri; => watch | 2027-03-19T15:00 | #films | !high",
        |literal| {
            let literal = literal.split(';').map(str::to_owned).collect::<Vec<_>>();
            summary(&quick_add(line, &at(NOW), &literal, &[]))
        },
    );
}

#[test]
fn a_known_project_needs_no_quotes() {
    let known = ["Japan trip", "Japan trip May", "2027 plans"].map(str::to_owned);
    check(
        "book #japan Trip tomorrow => book | 2027-03-11 | #japan Trip
        book #Japan trip May => book | none | #Japan trip May
        buy #Japan tripod => buy tripod | none | #Japan
        #2027 plans draft => draft | none | #2027 plans",
        |line| summary(&quick_add(line, &at(NOW), &[], &known)),
    );
}

#[test]
fn times_that_cannot_all_be_kept_stay_whole_in_the_title() {
    check(
        "早晚8点吃药 => 早晚8点吃药 | none
        吃药早晚各一次 => 吃药早晚各一次 | none
        明天早晚8点吃药 => 早晚8点吃药 | 2027-03-11
        每天早中晚8点吃药 => 早中晚8点吃药 | 2027-03-10 | FREQ=DAILY
        每天早晚3点测体温 => 早晚3点测体温 | 2027-03-10 | FREQ=DAILY
        维生素每天早晚各两片 => 维生素早晚各两片 | 2027-03-10 | FREQ=DAILY
        每天早晚饭后吃药 => 早晚饭后吃药 | 2027-03-10 | FREQ=DAILY
        早晚要换轮胎 => 早晚要换轮胎 | none
        早8点晚8点吃药 => 早8点晚8点吃药 | 2027-03-11T08:00
        pills tomorrow at 8am and 8pm => pills tomorrow at 8am and 8pm | 2027-03-11T08:00",
        |line| summary(&read(line)),
    );
}

#[test]
fn several_times_belong_to_the_repeat_and_other_numbers_to_the_title() {
    check(
        "take pills every day at 8am and 5pm => take pills | 2027-03-10T17:00 | FREQ=DAILY;BYHOUR=8,17;BYMINUTE=0
        take pills at 8am and 5pm every day => take pills | 2027-03-10T17:00 | FREQ=DAILY;BYHOUR=8,17;BYMINUTE=0
        every day take pills at 8 and 5 => take pills | 2027-03-10T17:00 | FREQ=DAILY;BYHOUR=8,17;BYMINUTE=0
        每天早上8点和下午5点吃药 => 吃药 | 2027-03-10T17:00 | FREQ=DAILY;BYHOUR=8,17;BYMINUTE=0
        每天8点和17点喂猫 => 喂猫 | 2027-03-10T17:00 | FREQ=DAILY;BYHOUR=8,17;BYMINUTE=0
        每天早晚8点吃药 => 吃药 | 2027-03-10T20:00 | FREQ=DAILY;BYHOUR=8,20;BYMINUTE=0
        每天吃药，早晚8点半 => 吃药 | 2027-03-10T20:30 | FREQ=DAILY;BYHOUR=8,20;BYMINUTE=30
        每天早8点晚8点吃药 => 吃药 | 2027-03-10T20:00 | FREQ=DAILY;BYHOUR=8,20;BYMINUTE=0
        每天早上和晚上8点吃药 => 吃药 | 2027-03-10T20:00 | FREQ=DAILY;BYHOUR=8,20;BYMINUTE=0
        每天早上晚上8点吃药 => 吃药 | 2027-03-10T20:00 | FREQ=DAILY;BYHOUR=8,20;BYMINUTE=0
        每天早晚7点和9点遛狗 => 遛狗 | 2027-03-10T21:00 | FREQ=DAILY;BYHOUR=7,21;BYMINUTE=0
        每天两次，早晚8点吃药 => 吃药 | 2027-03-10T20:00 | FREQ=DAILY;BYHOUR=8,20;BYMINUTE=0
        滴眼药水每天早晚各一次 => 滴眼药水 | 2027-03-10T20:00 | FREQ=DAILY;BYHOUR=9,20;BYMINUTE=0
        每天早晚两次刷牙 => 刷牙 | 2027-03-10T20:00 | FREQ=DAILY;BYHOUR=9,20;BYMINUTE=0
        每天早中晚吃药 => 吃药 | 2027-03-10T12:00 | FREQ=DAILY;BYHOUR=9,12,20;BYMINUTE=0
        每天早中晚8点、12点、6点吃药 => 吃药 | 2027-03-10T12:00 | FREQ=DAILY;BYHOUR=8,12,18;BYMINUTE=0
        take pills 8am and 8pm daily => take pills | 2027-03-10T20:00 | FREQ=DAILY;BYHOUR=8,20;BYMINUTE=0
        8am and 8pm daily pills => pills | 2027-03-10T20:00 | FREQ=DAILY;BYHOUR=8,20;BYMINUTE=0
        pills every morning and evening at 8 => pills | 2027-03-10T20:00 | FREQ=DAILY;BYHOUR=8,20;BYMINUTE=0
        每天8点和3个同事开会 => 和3个同事开会 | 2027-03-11T08:00 | FREQ=DAILY
        every day at 8am, 5 pushups => 5 pushups | 2027-03-11T08:00 | FREQ=DAILY
        stretch every morning, at 8 => stretch | 2027-03-11T08:00 | FREQ=DAILY
        read chapters 3 and 4 every day => read chapters 3 and 4 | 2027-03-10 | FREQ=DAILY",
        |line| summary(&read(line)),
    );
}
