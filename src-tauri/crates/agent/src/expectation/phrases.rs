//! How a change is asked for and claimed, in English and in Chinese.
//!
//! The word lists are at the top. Each pattern is one form of sentence that is built from them.

use std::sync::LazyLock;

use regex::Regex;

const VERBS: &str = "add|create|put|set|schedule|reschedule|book|move|push|postpone|delay|defer|\
    snooze|bump|shift|change|update|edit|rename|mark|complete|finish|tick|check off|cross|close|\
    reopen|delete|remove|drop|cancel|clear|archive|skip|remind|save|note|jot|log|record|remember|\
    forget|tag|file|assign|flag|pin|undo|redo|restore|pause|resume|stop|send|make|get rid|turn";
const PARTICIPLES: &str = "added|created|put|set|scheduled|rescheduled|booked|moved|pushed|\
    postponed|deferred|snoozed|bumped|shifted|changed|updated|edited|renamed|marked|completed|\
    ticked|checked off|crossed|closed|reopened|deleted|removed|dropped|cancell?ed|cleared|archived|\
    skipped|saved|noted|logged|recorded|tagged|filed|assigned|flagged|pinned|undone|restored|\
    paused|resumed|sent|made|taken|done|fixed";
const SAYING: &str = "show|list|tell me|explain|summari[sz]e|sum up|translate|search|give me|\
    draft|write me|suggest|recommend|compare|describe";
/// What there is to look at in the app.
const VIEWS: &str = "tasks|to-?dos|meetings|events|appointments|deadlines|reminders|projects|\
    agenda|calendar|schedule|inbox";
/// Words for agreeing, such as "yes" and "ok", are left out, since they accept an offer.
const PLEASANTRIES: &str = "hi|hello|hey|morning|bye|goodbye|see you|\
    thanks|thank you|cheers|sorry|good|great|nice|lovely|cool|perfect|brilliant|excellent|awesome|\
    amazing|wonderful|fantastic|interesting|wow|(?:ha)+|lol|i see";
const FILLERS: &str = "oh|ah|ok|okay|so|very|really|much|a lot|again|there|one|job|work|that's|\
    afternoon|evening|night";

const ZH_VERBS: &str = "添加|加[上入到进个一]|新建|创建|建[好个一]|记[下上住好录一到]|提醒|安排|设[置为成好个]|\
    改|更新|更正|调[整到成]|移[到至动除]|挪|推[迟到]|延[期后]|顺延|提前|标[记为成]|勾|划掉|删|去掉|取消|\
    清[空除]|归档|跳过|保存|重命名|撤销|恢复|暂停|发送|关闭|排[在到好]|放[到进入]";
const ZH_SAYING: &str =
    "看看|看一?下|查|列出|列一?下|显示|解释|总结|翻译|介绍|推荐|比较|讲|说说|写一";
const ZH_VIEWS: &str = "任务|待办|事项|会议|日程|日历|安排|计划|项目|收件箱";
const ZH_PLEASANTRIES: &str = "你好|您好|嗨|早上好|下午好|晚上好|早安?|晚安|再见|拜拜|谢谢|多谢|感谢|辛苦|\
    抱歉|不错|[太真很]好|棒|厉害|完美|有意思|哇|哈+|明白|懂了";
const ZH_FILLERS: &str = "好的|[太真很挺还你您了啦呀啊哦]|非常";

const LISTS: [(&str, &str); 11] = [
    ("<verb>", VERBS),
    ("<participle>", PARTICIPLES),
    ("<say>", SAYING),
    ("<view>", VIEWS),
    ("<pleasantry>", PLEASANTRIES),
    ("<filler>", FILLERS),
    ("<动词>", ZH_VERBS),
    ("<说>", ZH_SAYING),
    ("<视图>", ZH_VIEWS),
    ("<客套>", ZH_PLEASANTRIES),
    ("<虚词>", ZH_FILLERS),
];

fn any_of(forms: &[&str]) -> Regex {
    let mut source = forms.join("|");
    for (name, words) in LISTS {
        source = source.replace(name, &format!("(?:{words})"));
    }
    // A Unicode word boundary would keep the search off its fast path in Chinese text.
    let source = source.replace('\'', "['’]").replace(r"\b", r"(?-u:\b)");
    Regex::new(&format!("(?i){source}")).expect("a valid pattern")
}

/// Each keeps the mark that ends it.
fn clauses(text: &str) -> impl Iterator<Item = &str> {
    let ends = ['.', ',', ';', '!', '?', '\n', '—', '。', '，', '；', '！', '？'];
    text.split_inclusive(ends).map(str::trim)
}

/// A title such as "Put the bins out" asks and claims nothing, and nor does a verb used as a noun.
fn without_names(text: &str) -> String {
    static TITLE: LazyLock<Regex> =
        LazyLock::new(|| any_of(&[r"“[^”\n]*”", r"\[[^\]\n]*\]\([^)\n]*\)"]));
    static NOUN: LazyLock<Regex> =
        LazyLock::new(|| any_of(&["(的|什么|哪些)(?:安排|提醒|记录|设置)"]));
    NOUN.replace_all(&TITLE.replace_all(text, "“”"), "${1}事项").into_owned()
}

pub(super) fn wants_only_words(message: &str) -> bool {
    static WORDS: LazyLock<Regex> = LazyLock::new(|| {
        any_of(&[
            // A skill or a workflow.
            r"^/",
            // A question.
            r"[?？]$",
            r"^(?:what|when|where|which|who|why|how|is|are|am|was|were|did|does|any|anything)\b",
            r"^(?:do|should|have|has|will|can) (?:i|we)\b|^do you\b",
            r"什么|哪|谁|怎么|怎样|如何|多[少久]|几[点个号项件]|[吗呢没]$",
            // A request to be shown, told or written something.
            r"^(?:(?:can|could|would) you )?(?:please )?<say>\b",
            r"^(?:请|帮我|给我)*<说>",
            // The name of something to look at: "today's meetings", "tasks in Home".
            r"^(?:(?:my|this|next|overdue|upcoming|[a-z]+'s) )*<view>(?: (?:in|for|on) [a-z]+)?\.?$",
            r"^(?:(?:我|[今明后昨][天晚]|[本这上下]个?[周月午]|周.)+的|今日|逾期的?)<视图>。?$",
            // Nothing but a greeting, thanks or praise.
            r"^(?:<filler>\W+)*<pleasantry>(?:\W+(?:<pleasantry>|<filler>))*\W*$",
            r"^(?:<虚词>\W*)*<客套>(?:<客套>|<虚词>|\W)*$",
        ])
    });
    WORDS.is_match(message.trim()) || is_either_way_question(message)
}

/// Chinese also asks by saying a word and its opposite: 忙不忙, 有没有.
fn is_either_way_question(message: &str) -> bool {
    let letters: Vec<_> = message.chars().collect();
    letters.windows(3).any(|three| three[0] == three[2] && matches!(three[1], '不' | '没'))
}

/// Whether it does so in so many words, even as a question or beside one.
pub(super) fn asks_for_a_change(message: &str) -> bool {
    static REQUEST: LazyLock<Regex> = LazyLock::new(|| {
        any_of(&[
            // An order.
            r"(?:^|\b(?:please|and|then|also|just|now|ok|okay|actually|let's) )<verb>\b",
            r"(?:帮我|帮忙|麻烦|请|把).{0,20}<动词>",
            // Asking whether it can be done.
            r"\b(?:(?:can|could|shall) (?:i|we)|(?:like|want|need) you to|you could) <verb>\b",
            r"\b(?:possible|ok|okay|able) to <verb>\b",
            r"能.{0,8}<动词>|(?:行|好|可以)吗|好不好|行不行",
            // A suggestion.
            r"\b(?:how|what) about [a-z]+ing\b|\bwhy (?:don't|not)\b",
        ])
    });
    static STATEMENT: LazyLock<Regex> = LazyLock::new(|| {
        any_of(&[
            // Something has to be done.
            r"\b(?:(?:need|have|got) to|must|don't (?:let me )?forget)\b",
            r"<动词>|别忘|记得",
            // Something is over.
            r"\b(?:i|i've|i have|just|already) (?:finished|did|<participle>)\b",
            r"(?:\bis|\bare|'s|'m) (?:all )?(?:done|finished|off|cancell?ed)\b",
            r"完了|完成了|好了|搞定|不用.{1,8}了",
        ])
    });
    static POLITE: LazyLock<Regex> =
        LazyLock::new(|| any_of(&[r"^(?:and |so |also )?(?:can|could|would|will) you ([^?]+)"]));
    clauses(&without_names(message)).any(|clause| {
        POLITE.captures(clause).is_some_and(|asked| !wants_only_words(&asked[1]))
            || REQUEST.is_match(clause)
            || STATEMENT.is_match(clause) && !wants_only_words(clause)
    })
}

pub(super) fn claims_a_change(reply: &str) -> bool {
    static CLAIM: LazyLock<Regex> = LazyLock::new(|| {
        any_of(&[
            // "I've moved it."
            r"\b(?:i|we)(?:'ve| have)? (?:(?:just|now|also|already|[a-z]+ly|(?:gone|went) ahead and) )*<participle>\b",
            r"\bi(?:'ve| have)? [a-z]+ed (?:it|them|that|both)\b",
            r"(?:[帮给替][你您]|我把).{1,12}[了啦]\W?$",
            // "It has been moved."
            r"(?:\bhas|\bhave|'s|'ve) (?:(?:now|all) )?been (?:[a-z]+ly )?<participle>\b",
            r"(?:已|[帮为给][你您]|我把).{0,24}<动词>|<动词>.{0,12}(?:了|成功)",
            // "I'll move it."
            r"\b(?:i'll|i will) <verb>\b|我会.{0,24}<动词>",
            // "Moved to Friday."
            r"^\W*(?:(?:task|reminder|event|all|[a-z]+ly) )?<participle>(?:\s*(?:\p{P}|$)| (?:it|that|the|your|to|for|as)\b)",
            // "It is now on Friday."
            r"(?:\bis|\bare|'s|'re) (?:now|(?:all )?set)\b|\b(?:it's|that's|it is) (?:on|in|off) your\b",
            // "Will do."
            r"\b(?:got it|consider it done|will do|taken care of)\b",
            r"^\W*(?:搞定|收到|办好|已?完成了?[。！“「])",
        ])
    });
    // An offer or a question claims nothing.
    static OFFER: LazyLock<Regex> = LazyLock::new(|| {
        any_of(&[r"[?？]$", r"\b(?:i can|i could|if you)\b", "可以|要不要|需要我|如果|如需"])
    });
    clauses(&without_names(reply)).any(|clause| CLAIM.is_match(clause) && !OFFER.is_match(clause))
}
