//! How a change is asked for and claimed, in English and in Chinese.

use std::sync::LazyLock;

use regex::Regex;

const VERBS: &str = "add|create|put|set|schedule|reschedule|book|move|push|postpone|delay|defer|\
    snooze|bump|shift|change|update|edit|rename|mark|complete|finish|tick|check off|cross|close|\
    reopen|delete|remove|drop|cancel|clear|archive|skip|remind|save|note|jot|log|record|remember|\
    forget|tag|file|assign|flag|pin|undo|redo|restore|pause|resume|stop|send|make (?:it|that|this|\
    them|a task)|get rid|turn (?:on|off)";
const PARTICIPLES: &str = "added|created|put|set|scheduled|rescheduled|booked|moved|pushed|\
    postponed|deferred|snoozed|bumped|shifted|changed|updated|edited|renamed|marked|completed|\
    ticked|checked off|crossed|closed|reopened|deleted|removed|dropped|cancell?ed|cleared|archived|\
    skipped|saved|noted|logged|recorded|tagged|filed|assigned|flagged|pinned|undone|restored|\
    paused|resumed|sent|made|taken|done|fixed";
const SAYING: &str = "show|list|tell me|explain|summari[sz]e|sum up|translate|search|give me|\
    brief|draft|write me|suggest|recommend|compare|describe|help me (?:decide|understand)";
const CHINESE_VERBS: &str = "添加|加上|加入|加到|加进|加个|加一|新建|创建|建好|建个|建一|记下|记上|记住|记好|\
    记录|记一|记到|提醒|安排|设置|设为|设成|设好|设个|改|更新|调整|调到|调成|移到|移至|移动|移除|挪|推迟|推到|\
    延期|延后|顺延|提前|标记|标为|标成|勾|划掉|删|去掉|取消|清空|清除|归档|跳过|保存|重命名|撤销|恢复|暂停|\
    发送|关闭|更正|排[在到好]|放到|放进|放入";

fn pattern(source: &str) -> Regex {
    let source = source.replace("PARTICIPLES", PARTICIPLES).replace("HAN_VERBS", CHINESE_VERBS);
    let source = source.replace("VERBS", VERBS).replace("SAYING", SAYING).replace('\'', "['’]");
    // A Unicode word boundary would keep the search off its fast path in Chinese text.
    let source = source.replace(r"\b", r"(?-u:\b)");
    Regex::new(&format!("(?i){source}")).expect("a valid pattern")
}

fn any_of(sources: &[&str]) -> Regex {
    pattern(&sources.join("|"))
}

/// Each keeps the mark that ends it.
fn clauses(text: &str) -> impl Iterator<Item = &str> {
    let ends = ['.', ',', ';', '!', '?', '\n', '—', '。', '，', '；', '！', '？'];
    text.split_inclusive(ends).map(str::trim)
}

/// Whether a message is a question or a greeting, starts a skill or a workflow, or asks to be shown,
/// told or written something.
pub(super) fn wants_only_words(message: &str) -> bool {
    static WORDS: LazyLock<Regex> = LazyLock::new(|| {
        any_of(&[
            r"^/|？$",
            r"^(?:what|when|where|which|who|why|how|is|are|am|was|were|did|does|any|anything)\b",
            r"^(?:do|should|have|has|will|can) (?:i|we)\b|^do you\b|^(?:can|could|would) you (?:please )?(?:SAYING)\b",
            r"^(?:please )?(?:SAYING)\b",
            r"^(?:hi|hello|hey|thanks|thank you|cheers|(?:good )?morning|good (?:evening|night))\b[^,.]{0,12}[.!]?$",
            r"什么|哪|怎么|怎样|如何|多少|几[点个号项件]|有没有|是不是|忙不忙|[吗呢没]$",
            r"^(?:请|帮我|给我)*(?:看看|看一?下|查|列出|列一?下|显示|解释|总结|翻译|介绍|讲|说说|写一)",
            r"^(?:你好|您好|早上好|早安|晚安|谢谢|多谢)[^，。]{0,3}$|^早$",
        ])
    });
    WORDS.is_match(message.trim())
}

/// Whether it does so in so many words, even as a question or beside one.
pub(super) fn asks_for_a_change(message: &str) -> bool {
    static COMMAND: LazyLock<Regex> = LazyLock::new(|| {
        any_of(&[
            r"(?:^|\b(?:please|and|then|also|just|now|ok|okay|actually|let's) )(?:VERBS)\b",
            r"\b(?:(?:can|could|shall) (?:i|we)|(?:like|want|need) you to) (?:VERBS)\b",
            r"\b(?:how|what) about [a-z]+ing\b|\bwhy (?:don't|not)\b|\b(?:possible|ok|okay|able) to (?:VERBS)\b",
            r"能.{0,8}(?:HAN_VERBS)|(?:行|好|可以)吗|好不好|行不行",
            r"(?:帮我|帮忙|麻烦|请你?|能不能|[能可]以?把).{0,20}(?:HAN_VERBS)",
        ])
    });
    static STATEMENT: LazyLock<Regex> = LazyLock::new(|| {
        any_of(&[
            r"\b(?:(?:need|have|got) to|must|gotta|don't (?:let me )?forget|to-?do:|new task)",
            r"\b(?:i|i've|i have|just|already) (?:finished|did|paid|bought|called|PARTICIPLES)\b",
            r"(?:\bis|\bare|'s|'m) (?:all )?(?:done|finished|off|cancell?ed)\b",
            r"HAN_VERBS|别忘|记得|完了|完成了|好了|搞定|不用.{1,8}了",
        ])
    });
    static POLITE: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"(?:^(?:and |so |also )?(?:can|could|would|will) you|you could) (?:please )?(.+)")
    });
    clauses(message).any(|clause| {
        let politely = POLITE.captures(clause);
        politely.is_some_and(|asked| !wants_only_words(asked[1].trim_end_matches('?')))
            || COMMAND.is_match(clause)
            || STATEMENT.is_match(clause) && !wants_only_words(clause)
    })
}

pub(super) fn claims_a_change(reply: &str) -> bool {
    static CLAIM: LazyLock<Regex> = LazyLock::new(|| {
        any_of(&[
            r"\b(?:i|we)(?:'ve| have)? (?:(?:just|now|also|already|successfully|(?:gone|went) ahead and) )*(?:PARTICIPLES)\b",
            r"(?:\bhas|\bhave|'s|'ve) (?:(?:now|all) )?been (?:successfully )?(?:PARTICIPLES)\b",
            r"\b(?:i'll|i will) (?:VERBS)\b|\bi'm (?:add|creat|mov|sett|schedul|updat|delet|mark)ing\b",
            r"^[^a-z0-9]*(?:(?:task|reminder|event|all|successfully) )?(?:PARTICIPLES)(?:[.,!:]|\s*—|$| (?:it|that|the|your|to|for|as|[“\x22*\[]))",
            r"(?:\bis|\bare|'s|'re) (?:now|(?:all )?set)\b|\b(?:got it|consider it done|will do|taken care of)\b",
            r"\b(?:it's|that's|it is) (?:on|in|off) your\b|\byour (?:list|inbox) now\b|\byou'll (?:get a reminder|be reminded)\b",
            r"(?:已经?|帮[你您]|[为给][你您]|我会|我把).{0,24}(?:HAN_VERBS)|(?:HAN_VERBS).{0,12}(?:了|成功)",
            r"\bi(?:'ve| have)? [a-z]+ed (?:it|them|that|both)\b|\b(?:everything|all) is (?:PARTICIPLES)\b",
            r"(?:[帮给替][你您]|我把).{1,12}[了啦][。！，]?$",
            r"^[^\p{Han}]*(?:搞定|收到|办好|完成了?[。！]|已完成[。！“「])",
        ])
    });
    // An offer or a question claims nothing.
    static OFFER: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"[?？]$|\b(?:i can|i could|if you)\b|可以|要不要|需要我|如果|如需")
    });
    clauses(reply).any(|clause| CLAIM.is_match(clause) && !OFFER.is_match(clause))
}
