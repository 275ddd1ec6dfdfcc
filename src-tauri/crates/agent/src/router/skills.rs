//! When a skill's body joins a chat, and when it leaves. The body itself is never stored.

use std::{collections::HashSet, fmt::Write, sync::Arc};

use base::{Language, Result, escape_tags, shorten, tokens::head};
use extensions::skills::{Skill, VersionMark};
use serde::{Deserialize, Serialize};
use store::{ChatId, TurnId};

use super::{ASKED_FOR, Candidate, Carried, Routed};
use crate::{
    Agent, Completion, Run,
    delegation::DELEGATE,
    model::{Chosen, ChosenKind},
};

/// The unrelated message on which a skill leaves.
const LEAVES_ON: u8 = 2;

/// How a message begins that carries on from the last one.
const CONTINUING: &[&str] = &[
    "yes", "yep", "no", "sure", "and", "also", "but", "then", "now", "again", "next", "continue",
    "go on", "go ahead", "do it", "do that", "make it", "skip", "shorter", "longer", "好的",
    "可以", "是的", "对", "不", "再", "还有", "另外", "继续", "然后", "那", "改", "跳过",
];

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Loaded {
    command: String,
    arguments: String,
    unrelated: u8,
    /// So that retrying a turn does not count its message twice.
    judged: TurnId,
    #[serde(rename = "dealt")]
    version: Option<VersionMark>,
}

/// Loads, keeps or drops the chat's skill for a new message. Returns the tools that it names.
pub(super) fn follow(
    run: &Run,
    message: &str,
    sure: Option<String>,
    relevant: &[Candidate],
) -> Result<Vec<String>> {
    let (skills, carried) = (&run.agent.skills, run.store().chat_state().get::<Carried>(run.chat)?);
    let typed = message.trim().strip_prefix('/').and_then(|rest| {
        let (name, arguments) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
        Some((skills.find(name).filter(|skill| skill.user_invocable)?, arguments.trim()))
    });
    let is_loaded = |skill: &Skill| {
        carried.skill.as_ref().is_some_and(|loaded| loaded.command == skill.command)
    };
    let unasked = sure
        .and_then(|name| skills.find(&name))
        .filter(|skill| !carried.dismissed.contains(&skill.command) && !is_loaded(skill));
    if let Some((skill, arguments)) = typed.or(unasked.map(|skill| (skill, ""))) {
        return load_skill(run, &skill, arguments);
    }
    let Some((mut loaded, skill)) = loaded(&run.agent, run.chat)? else { return Ok(Vec::new()) };
    let body = skill.instructions(&loaded.arguments)?;
    if loaded.judged != run.turn {
        // With few skills installed, one of them is near the top for any message at all.
        let is_asked_for = |one: &Candidate| one.key == skill.command && one.score >= ASKED_FOR;
        let ranked = relevant.iter().take(2).any(is_asked_for);
        // After a digression, a follow-up carries on from that and not from the skill.
        let has_digressed = loaded.unrelated > 0;
        let guided = if has_digressed {
            String::new()
        } else {
            run.store().turns().last_reply_with_skill(run.chat)?
        };
        let carries_on = continues(message) && (!has_digressed || own_terms(message).len() < 2);
        let related = ranked || carries_on || is_about(message, [&body, &guided]);
        (loaded.unrelated, loaded.judged) =
            (if related { 0 } else { loaded.unrelated + 1 }, run.turn);
    }
    let (stays, version) = (loaded.unrelated < LEAVES_ON, loaded.version.clone());
    run.store()
        .chat_state()
        .update(run.chat, |carried: &mut Carried| carried.skill = stays.then_some(loaded))?;
    if !stays {
        return Ok(Vec::new());
    }
    skills.record_use(run.root(), run.turn, &skill, version.as_ref())?;
    Ok(tools_named(run, &body))
}

/// Returns the tools that the skill names.
pub(crate) fn load_skill(run: &Run, skill: &Arc<Skill>, arguments: &str) -> Result<Vec<String>> {
    let skills = &run.agent.skills;
    let held =
        run.store().chat_state().get::<Carried>(run.chat)?.skill.and_then(|loaded| loaded.version);
    let version = skills.choose_version(skill, run.chat, held.as_ref())?;
    let skill = skills.in_version(skill.clone(), version.as_ref())?;
    let body = skill.instructions(arguments)?;
    let loaded = Loaded {
        command: skill.command.clone(),
        arguments: arguments.to_owned(),
        unrelated: 0,
        judged: run.turn,
        version: version.clone(),
    };
    run.store()
        .chat_state()
        .update(run.chat, |carried: &mut Carried| carried.skill = Some(loaded))?;
    skills.record_use(run.root(), run.turn, &skill, version.as_ref())?;
    Ok(tools_named(run, &body))
}

/// A skill in the version that the chat has, if it has it loaded.
pub(crate) fn as_loaded(run: &Run, skill: Arc<Skill>) -> Result<Arc<Skill>> {
    let loaded = loaded(&run.agent, run.chat)?.map(|(_, loaded)| loaded);
    Ok(loaded.filter(|loaded| loaded.command == skill.command).unwrap_or(skill))
}

/// The loaded skill's body, and the names of others that may fit.
pub(crate) fn skill_briefing(
    run: &Run,
    routed: &Routed,
    chosen: &mut Vec<Chosen>,
) -> Result<String> {
    let loaded = loaded(&run.agent, run.chat)?;
    let mut text = String::new();
    for skill in routed
        .skills()
        .filter(|skill| loaded.as_ref().is_none_or(|(loaded, _)| loaded.command != skill.key))
    {
        writeln!(text, "- {}: {}", skill.key, shorten(&skill.description, 200).replace('\n', " "))
            .ok();
        chosen.push(Chosen {
            kind: ChosenKind::Skill,
            name: skill.key.clone(),
            score: Some(skill.score),
        });
    }
    if !text.is_empty() {
        text = format!(
            "Skills that use_skill can load, if one fits:\n{}\n",
            escape_tags(head(&text, run.budget().sample).trim_end())
        );
    }
    if let Some((Loaded { command, arguments, .. }, skill)) = loaded {
        let body = escape_tags(&skill.instructions(&arguments)?);
        let kept = head(&body, run.budget().skill);
        let rest = if kept.len() < body.len() {
            "\n[Cut short. use_skill with file SKILL.md has all of it.]"
        } else {
            ""
        };
        let name = escape_tags(&command);
        writeln!(
            text,
            "Follow this skill where it applies:\n<skill name=\"{name}\">\n{kept}{rest}\n</skill>"
        )
        .ok();
        chosen.push(Chosen {
            kind: ChosenKind::LoadedSkill,
            score: routed.score(&command),
            name: command,
        });
    }
    Ok(text)
}

impl Agent {
    /// The command of the skill that is guiding a chat.
    pub fn loaded_skill(&self, chat: ChatId) -> Result<Option<String>> {
        Ok(loaded(self, chat)?.map(|(loaded, _)| loaded.command))
    }

    /// Drops a chat's skill, which then comes back only when it is asked for.
    pub fn dismiss_skill(&self, chat: ChatId) -> Result<()> {
        self.store.chat_state().update(chat, |carried: &mut Carried| {
            carried.dismissed.extend(carried.skill.take().map(|loaded| loaded.command));
        })
    }

    pub(crate) fn skill_completions(&self, language: Language) -> impl Iterator<Item = Completion> {
        self.skills.enabled().into_iter().filter(|skill| skill.user_invocable).flat_map(
            move |skill| {
                let names =
                    [Some(skill.command.clone()), skill.alias.clone()].into_iter().flatten();
                names.map(move |name| Completion {
                    text: format!("/{name}"),
                    hint: skill.argument_hint.clone().unwrap_or_default(),
                    description: skill.summary.get(language).to_owned(),
                })
            },
        )
    }
}

fn loaded(agent: &Agent, chat: ChatId) -> Result<Option<(Loaded, Arc<Skill>)>> {
    let Some(loaded) = agent.store.chat_state().get::<Carried>(chat)?.skill else {
        return Ok(None);
    };
    let Some(skill) = agent.skills.find(&loaded.command) else { return Ok(None) };
    let skill = agent.skills.in_version(skill, loaded.version.as_ref())?;
    Ok(Some((loaded, skill)))
}

fn tools_named(run: &Run, body: &str) -> Vec<String> {
    let words: HashSet<_> =
        body.split(|c: char| !(c.is_alphanumeric() || "_-".contains(c))).collect();
    // A name that is an ordinary word, such as "search", is too often just that.
    let named =
        |name: &str| (name.contains(['_', '-']) || name == DELEGATE) && words.contains(name);
    let tools = run.tools();
    let specs = tools
        .iter()
        .map(|tool| tool.spec())
        .filter(|spec| named(&spec.definition.name) || named(spec.title()));
    specs.map(|spec| spec.definition.name.clone()).collect()
}

fn continues(message: &str) -> bool {
    let message = message.trim().to_lowercase();
    let begins = |cue: &&str| {
        message
            .strip_prefix(cue)
            .is_some_and(|rest| !cue.is_ascii() || !rest.starts_with(char::is_alphanumeric))
    };
    CONTINUING.iter().any(begins)
}

/// Whether half of the message's terms are in the skill or in the last reply that it guided.
fn is_about(message: &str, texts: [&str; 2]) -> bool {
    let known: HashSet<_> = texts.into_iter().flat_map(search::terms).collect();
    let terms = own_terms(message);
    terms.iter().filter(|term| known.contains(*term)).count() * 2 >= terms.len().max(1)
}

/// Without single Chinese characters, which are in any long text.
fn own_terms(message: &str) -> Vec<String> {
    let mut terms = search::terms(message);
    terms.retain(|term| term.chars().count() > 1);
    terms
}
