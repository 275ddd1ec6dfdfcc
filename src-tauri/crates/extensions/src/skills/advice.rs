//! What would make a skill hard to choose, or not the one that its author expects.

use std::{
    collections::{HashMap, HashSet},
    sync::LazyLock,
};

use base::{Text, is_cjk, text};
use regex::Regex;
use rust_stemmers::{Algorithm, Stemmer};

use super::{
    Skill, SkillWarning,
    SkillWarningKind::{self, *},
    scan::Entry,
};
use crate::files::command_of;

const MAX_CHINESE_CHARACTERS: usize = 80;
const MAX_WORDS: usize = 50;

/// Two descriptions collide when they share this part of their terms, on average.
const COLLISION: f32 = 0.6;

/// Words that tie a description to an occasion.
static OCCASION: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?ix)
        (?-u:\b) (when | whenever | triggers? | triggered | if\ (the\ user|you|someone|asked)
            | use\ ((it|this|this\ skill)\ )?(for|if|before|after|during)) (?-u:\b)
        | 当[^前。]+时 | 时(使用|调用|用|启用) | 用户[^。，]{0,6}(想|要|问|说|提到|请求|希望)
        | 适用 | 适合 | 触发 | 场景 | 的时候";
    Regex::new(pattern).expect("a valid pattern")
});

/// Words so usual in descriptions that sharing them means nothing.
const FILLER: &str = "a an and any are as ask asks at be by for from if in into is it its need \
    needs of on or skill that the their them they this to use used user users via want wants what \
    when whenever with you your 当用 用户 户想 想要 户需 需要 时使 使用 用于 适用 技能";

/// The warnings of each entry.
pub(super) fn warnings(entries: &[Entry]) -> Vec<Vec<SkillWarning>> {
    let mut commands: HashMap<&str, &Skill> = HashMap::new();
    let active = || entries.iter().filter_map(Entry::active);
    commands.extend(active().map(|skill| (skill.command.as_str(), &**skill)));
    for skill in active() {
        skill.alias.iter().for_each(|alias| _ = commands.entry(alias).or_insert(skill));
    }
    let rivals = rivals(entries);
    let of = |(entry, rival): (&Entry, Option<&Skill>)| {
        let Ok(skill) = &entry.skill else { return Vec::new() };
        let found = [
            (Shadowed, entry.shadowed_by.as_deref().map(shadowed)),
            (AliasTaken, entry.active().and_then(|skill| alias_taken(skill, &commands))),
            (NameMismatch, name_mismatch(skill)),
            (NoDescription, no_description(skill)),
            (TooLong, too_long(skill)),
            (NoOccasion, no_occasion(skill)),
            (Collides, rival.map(collides)),
        ];
        let warning = |(kind, message): (SkillWarningKind, Option<Text>)| {
            Some(SkillWarning { kind, message: message? })
        };
        found.into_iter().filter_map(warning).collect()
    };
    entries.iter().zip(rivals).map(of).collect()
}

fn shadowed(by: &str) -> Text {
    text!(
        "This skill is not used, because {by} has the same name.",
        "此技能未被使用，因为 {by} 与它同名。"
    )
}

fn alias_taken(skill: &Skill, commands: &HashMap<&str, &Skill>) -> Option<Text> {
    let alias = skill.alias.as_deref()?;
    let Skill { name, command, .. } = commands.get(alias)?;
    (*command != skill.command).then(|| {
        text!(
            "/{alias} starts “{name}” instead. Choose another trigger.",
            "/{alias} 启动的是“{name}”。请换一个 trigger。"
        )
    })
}

fn name_mismatch(skill: &Skill) -> Option<Text> {
    let (name, folder) = (&skill.name, skill.bundle.folder_name());
    (command_of(&folder) != skill.command).then(|| {
        text!(
            "This skill is named “{name}”, but its folder is named “{folder}”. Other apps may not load it.",
            "此技能的名称是“{name}”，但文件夹名为“{folder}”，其他应用可能无法加载它。"
        )
    })
}

fn no_description(skill: &Skill) -> Option<Text> {
    (!skill.described).then(|| {
        text!(
            "This skill has no description, so its opening words are used instead. Add a description that says when to use it.",
            "此技能没有描述，暂用正文开头代替。请添加一句描述，说明何时使用它。"
        )
    })
}

fn too_long(Skill { description, .. }: &Skill) -> Option<Text> {
    let characters = description.chars().filter(|&character| is_cjk(character)).count();
    let pieces = description.split(|letter: char| letter.is_whitespace() || is_cjk(letter));
    let words = pieces.filter(|piece| piece.contains(char::is_alphanumeric)).count();
    if characters > MAX_CHINESE_CHARACTERS {
        return Some(text!(
            "The description has {characters} Chinese characters. Descriptions of {MAX_CHINESE_CHARACTERS} characters or fewer match requests better.",
            "描述有 {characters} 个汉字。缩短到 {MAX_CHINESE_CHARACTERS} 个以内，更容易匹配到请求。"
        ));
    }
    (words > MAX_WORDS).then(|| {
        text!(
            "The description has {words} words. Descriptions of {MAX_WORDS} words or fewer match requests better.",
            "描述有 {words} 个单词。缩短到 {MAX_WORDS} 个以内，更容易匹配到请求。"
        )
    })
}

fn no_occasion(skill: &Skill) -> Option<Text> {
    let relies_on_it = skill.described && skill.model_invocable && skill.triggers.is_empty();
    (relies_on_it && !OCCASION.is_match(&skill.description)).then(|| {
        text!(
            "The description says what the skill does, but not when you would want it. Begin with “Use when…”, or add trigger phrases.",
            "描述只说了技能的功能，没说你何时会需要它。可以写成“当……时使用”，或添加触发语。"
        )
    })
}

fn collides(Skill { name, .. }: &Skill) -> Text {
    text!(
        "The description is very similar to the one for “{name}”, so the assistant may choose either skill. Say how they differ.",
        "描述与“{name}”的很相似，助手可能会选错。请写明两者的区别。"
    )
}

/// For each entry that the router could choose, the skill that it is most easily taken for.
fn rivals(entries: &[Entry]) -> Vec<Option<&Skill>> {
    let routed: Vec<_> =
        entries.iter().map(|entry| entry.active().filter(|skill| skill.model_invocable)).collect();
    let terms: Vec<_> =
        routed.iter().map(|skill| terms(skill.map_or("", |skill| &skill.description))).collect();
    let mut holders: HashMap<&str, Vec<usize>> = HashMap::new();
    for (index, terms) in terms.iter().enumerate() {
        terms.iter().for_each(|term| holders.entry(term).or_default().push(index));
    }
    let rival = |(index, own): (usize, &HashSet<String>)| {
        let mut shared = vec![0_usize; entries.len()];
        own.iter().flat_map(|term| &holders[term.as_str()]).for_each(|&other| shared[other] += 1);
        let others =
            shared.iter().enumerate().filter(|&(other, &count)| other != index && count > 0);
        let overlaps = others.map(|(other, &count)| {
            (other, 2.0 * count as f32 / (own.len() + terms[other].len()) as f32)
        });
        let (other, overlap) = overlaps.max_by(|a, b| a.1.total_cmp(&b.1))?;
        routed[other].filter(|_| overlap >= COLLISION).map(|skill| &**skill)
    };
    terms.iter().enumerate().map(rival).collect()
}

/// English stems, and pairs of Chinese characters.
fn terms(description: &str) -> HashSet<String> {
    static IGNORED: LazyLock<HashSet<&str>> = LazyLock::new(|| FILLER.split(' ').collect());
    let (description, stemmer) = (description.to_lowercase(), Stemmer::create(Algorithm::English));
    let characters: Vec<_> = description.chars().collect();
    let pairs = characters.windows(2).filter(|pair| pair.iter().all(|&letter| is_cjk(letter)));
    let words = description.split(|letter: char| !letter.is_alphanumeric() || is_cjk(letter));
    let terms = words.map(str::to_owned).chain(pairs.map(String::from_iter));
    let telling = terms.filter(|term| !term.is_empty() && !IGNORED.contains(term.as_str()));
    telling.map(|term| stemmer.stem(&term).into_owned()).collect()
}
