//! The rules that pick out what a message says about its writer, and what it asks about.

use std::{collections::BTreeSet, sync::LazyLock};

use regex::Regex;

/// A lasting preference or fact in the first person. The group `rest` is what it is about.
const STATEMENT: &str = r"(?xi)
    (?-u:\b)(?:
        i(?:\ (?:really|just|much|also|still|do|generally|strongly))*\ (?:
            (?:do\ not|don['’]?t|can['’]?t|cannot)\ (?:really\ )?(?:like|eat|drink|stand|enjoy|drive)
            | prefer | like | love | enjoy | hate | dislike | always | usually | never
            | live\ in | work\ (?:at|as|for|from) | speak )
      | i(?:['’]m|\ am)\ (?:not\ )?(?:an?|allergic\ to|based\ in|from|afraid\ of|learning|into)
      | i(?:['’]d|\ would)\ rather
    )\ (?<rest>.+)
  | (?-u:\b)(?<whole>
        i(?:['’]m|\ am)\ (?:vegan|vegetarian|diabetic|pregnant|retired|left-handed|colou?r-?blind|\w+\ intolerant)
      | my\ (?:favou?rite\ \w+|name|city|birthday|job|time\ ?zone|wife|husband|partner|son|daughter|dog|cat|boss|manager|doctor)(?:['’]s\ \w+)?\ (?:is|are)\ .+
      )
  | 我(?:个人|还是|真的|其实|平时|也|比较|特别|非常|很|最|更|挺|一直|都)*(?:
        不太?(?:喜欢|爱|吃|喝)|不能(?:吃|喝)|喜欢|偏好|偏爱|爱|讨厌|习惯|通常|一般|总是|从来不|从不|住在|家在
    )(?<zh_rest>.+)
  | (?<zh_whole>我(?:对.{1,10}过敏|吃素|是(?:一名|一个|个).+|是.{1,6}[者师生员人]$|在.{2,12}(?:工作|上班|上学)|的(?:名字|城市|生日|职业|工作)是.+))";

/// Before or in a clause, these make it a question, a wish or someone else's words.
const NOT_ASSERTED: &str = r#"(?xi)[?？"“「]|[吗呢]$|什么|哪|如果|假如|要是|是不是
    |(?-u:\b)(?:if|when|whether|what|which|where|who|how|why|do|did|should|would|could|can|will|said|says|translate|say)\ (?:\w+\ )?(?:i|my)(?-u:\b)"#;
const NEGATED: &str =
    r"(?i)(?-u:\b)(?:not|don['’]?t|can['’]?t|cannot|never|hate|dislike)(?-u:\b)|不|讨厌";
/// What "I like it" and "I love you" are about.
const VAGUE: &str = r"(?i)^(?:it|this|that|these|those|you|your|them|the way)(?-u:\b)|^[这那你它]";

/// Looking after tasks is the day's business, and says nothing of the person.
const TASK_TALK: &str = r"(?xi)(?-u:\b)(?:tasks?|to[\ -]?dos?|remind\w*|lists?|calendar|schedul\w+|agenda|due|deadline|meetings?|appointments?|alarms?|timers?|events?|chores?|remember|forget|memor(?:y|ies))(?-u:\b)
    |^\W*(?:please\ )?(?:add|put|move|mark|delete|remove|cancel|complete|finish|set|create|undo|rename|postpone|snooze)(?-u:\b)
    |任务|待办|提醒|清单|日程|会议|截止|闹钟|添加|删除|完成|推迟|记住|忘";

/// A subject that is asked about by name.
const SUBJECT: &str = r"(?x)
    (?i:(?:tell\ me|learn|know|read|questions?|more|books?|articles?|news)\ about|explain|interested\ in|history\ of)
        \ ((?i:the\ |an?\ )?[\w+\#-]+(?:\ [\w+\#-]+){0,2})\s*(?:[.,;?!]|$)
  | [a-z,]\ ([A-Z][\w+\#]+(?:\ [A-Z][\w+\#]+)*)
  | \p{Han}\s?([A-Z][A-Za-z+\#]+) | ^([A-Z][A-Za-z+\#]+)\s?\p{Han}
  | 《([^》]{2,20})》
  | (?:关于|什么是|介绍一?下|了解一?下|讲讲|聊聊|说说|科普一?下|在学习?|想学习?)([\p{Han}&&[^的吧吗呢啊了]]{2,8})
  | ^([\p{Han}&&[^的这那]]{2,8})是什么";
const COMMON_SUBJECTS: &str = r"(?xi)^(?:
    (?:mon|tues|wednes|thurs|fri|satur|sun)day|january|february|march|april|may|june|july|august|september|october|november|december
    |today|tomorrow|am|pm|ok|ai|english|chinese|factotum|inbox|me|my|you|your|yourself|it|this|that|these|those|them|what|how|why|again|more
    )(?-u:\b)|^[我你他她它这那]|^(?:今天|明天|昨天|一下)";

struct Rules {
    statement: Regex,
    not_asserted: Regex,
    negated: Regex,
    vague: Regex,
    task_talk: Regex,
    subject: Regex,
    common_subjects: Regex,
}

static RULES: LazyLock<Rules> = LazyLock::new(|| {
    let [statement, not_asserted, negated, vague, task_talk, subject, common_subjects] =
        [STATEMENT, NOT_ASSERTED, NEGATED, VAGUE, TASK_TALK, SUBJECT, COMMON_SUBJECTS]
            .map(|pattern| Regex::new(pattern).expect("a valid pattern"));
    Rules { statement, not_asserted, negated, vague, task_talk, subject, common_subjects }
});

pub(super) struct Statement<'a> {
    pub(super) words: &'a str,
    terms: BTreeSet<String>,
    negated: bool,
}

impl Statement<'_> {
    /// Whether one says at least what the other does, or they mostly agree.
    pub(super) fn matches(&self, other: &Self) -> bool {
        let shared = self.terms.intersection(&other.terms).count();
        let (fewer, more) =
            (self.terms.len().min(other.terms.len()), self.terms.len().max(other.terms.len()));
        self.negated == other.negated && (shared == fewer || shared * 3 >= more * 2)
    }

    /// The same for every order and inflection of its words.
    pub(super) fn phrasing(&self) -> String {
        self.terms.iter().fold(self.negated.to_string(), |all, term| format!("{all} {term}"))
    }
}

pub(super) fn statements(message: &str) -> Vec<Statement<'_>> {
    let clauses =
        message.split_inclusive(['.', ',', ';', '!', '?', '\n', '。', '，', '；', '！', '？']);
    clauses.filter_map(statement).collect()
}

fn statement(clause: &str) -> Option<Statement<'_>> {
    let clause = clause.trim_end_matches(['.', ',', ';', '!', '\n', '。', '，', '；', '！']);
    let clause =
        [" so ", " but ", " because ", "所以", "但是"].iter().fold(clause, |clause, joint| {
            clause.split(joint).find(|part| RULES.statement.is_match(part)).unwrap_or(clause)
        });
    let found =
        RULES.statement.captures(clause).filter(|_| !RULES.not_asserted.is_match(clause))?;
    let about =
        ["rest", "whole", "zh_rest", "zh_whole"].iter().find_map(|name| found.name(name))?.as_str();
    let (words, terms) =
        (clause[found.get_match().start()..].trim(), BTreeSet::from_iter(search::terms(about)));
    (!terms.is_empty() && !RULES.vague.is_match(about)).then(|| Statement {
        words,
        terms,
        negated: RULES.negated.is_match(words),
    })
}

pub(super) fn is_task_talk(message: &str) -> bool {
    RULES.task_talk.is_match(message)
}

pub(super) fn subjects(message: &str) -> impl Iterator<Item = &str> {
    let named = RULES
        .subject
        .captures_iter(message)
        .filter_map(|found| found.iter().skip(1).flatten().next());
    named.map(|name| name.as_str()).filter(|name| !RULES.common_subjects.is_match(name))
}
