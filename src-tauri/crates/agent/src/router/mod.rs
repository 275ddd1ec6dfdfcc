//! Chooses the few tools and skills that a turn is told of. It saves tokens, and is no permission:
//! a call to a tool that was not offered is handled like any other.

mod catalog;
mod cues;
mod opening;
pub mod ranking;
mod skills;

use std::{collections::HashSet, sync::Arc};

use base::{Result, shorten};
use jiff::ZonedDateTime;
use llm::ToolDefinition;
use serde::{Deserialize, Serialize};
use store::ChatState;

pub use self::catalog::{Candidate, Route, ToolPhrases};
use self::ranking::Kind;
pub(crate) use self::{
    catalog::Catalog,
    skills::{as_loaded, load_skill, skill_briefing},
};
use crate::{
    Agent, Run, Tool, context,
    delegation::{self, HANDOFF},
    memory::{self, Recalled},
    model::{Chosen, ChosenKind, definition_tokens},
    plan::{self, UPDATE_PLAN},
    web, workspace,
};

/// Sent with every request.
const CORE: [&str; 7] = [
    "add_task",
    "list_tasks",
    "update_task",
    "get_task_report",
    "remember",
    "use_skill",
    "find_tools",
];
/// Sent whenever the history has a handle, and so never routed.
pub(crate) const READ_RESULT: &str = "read_result";
pub(crate) const MAX_RETRIEVED: usize = 8;
const SHORT_LIST: usize = 16;
const MAX_SKILLS: usize = 4;
/// A tool this close to the best candidate is worth emptying the provider's cache for.
const CLOSE: f32 = 0.85;
/// From this score on, a message reads as a request for something built in.
const ASKED_FOR: f32 = 0.3;
const QUERY_CHARACTERS: usize = 2_000;

/// What a chat carries from one turn to the next.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Carried {
    /// The retrieved tools, in the order that they are sent.
    tools: Vec<String>,
    skill: Option<skills::Loaded>,
    dismissed: Vec<String>,
}

impl ChatState for Carried {
    const KEY: &'static str = "routing";
}

/// What was found for a turn's message. It holds for all the turn's rounds.
pub(crate) struct Routed {
    pub(crate) now: ZonedDateTime,
    pub(crate) query: String,
    pub(crate) memories: Vec<Recalled>,
    /// What the user's hooks want the model to know.
    pub(crate) from_hooks: String,
    cues: cues::Cues,
    likeliest: Vec<String>,
    relevant: Vec<Candidate>,
}

impl Routed {
    fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Candidate> {
        self.relevant.iter().filter(move |candidate| candidate.kind == kind)
    }

    fn skills(&self) -> impl Iterator<Item = &Candidate> {
        self.of_kind(Kind::Skill).take(MAX_SKILLS)
    }

    fn score(&self, key: &str) -> Option<f32> {
        self.relevant.iter().find(|candidate| candidate.key == key).map(|candidate| candidate.score)
    }
}

pub(crate) async fn route(run: &Run, message: &str, from_hooks: String) -> Result<Routed> {
    let query = shorten(message, QUERY_CHARACTERS);
    // The model works on one core, so what needs no vector is done meanwhile.
    let (text, words) = (query.clone(), query.clone());
    let (_, named, catalog) = futures::try_join!(
        run.agent.blocking(move |store| Ok(store.embedder.embed_query(ranking::request(&text)))),
        run.agent.blocking(move |store| store.tasks().named_in(&words, cues::MAX_NAMED)),
        async { Catalog::of(run) },
    )?;
    let text = query.clone();
    let found = run.agent.blocking(move |store| catalog.route(store, &text)).await?;
    let relevant = found.worth_sending();

    let asked_for = [
        workspace::tools_for_attachments(run)?,
        web::tools_for(message),
        delegation::tools_for(run, message),
        skills::follow(run, message, found.skill.clone(), &relevant)?,
    ]
    .concat();
    let cues = cues::Cues::of(run, &query, &named)?;
    let has_selection = run.job().focus.selected.as_ref().is_some_and(|ids| !ids.is_empty());
    let mut likeliest = opening::likeliest(&found, &cues, has_selection, &asked_for);
    likeliest.extend(workspace::tools_for_folders(run, message, found.is_plain())?);
    likeliest.extend(plan::unfinished(run)?.map(|_| UPDATE_PLAN.to_owned()));

    let memories = recall(run, &query, &found).await?;
    let now = run.store().now();
    let routed = Routed { now, query, memories, from_hooks, cues, likeliest, relevant };
    let close = found.close_tools().map(|tool| tool.key.clone()).collect();
    let needed = [asked_for, close, routed.likeliest.clone()].concat();
    let likely: Vec<_> = routed.of_kind(Kind::Tool).map(|tool| tool.key.clone()).collect();
    offer(run, &needed, &likely, MAX_RETRIEVED - routed.skills().count())?;
    Ok(routed)
}

/// A sub-agent is given no memories.
async fn recall(run: &Run, query: &str, found: &Route) -> Result<Vec<Recalled>> {
    if run.depth > 0 {
        return Ok(Vec::new());
    }
    let (turn, query, needs) = ((run.chat, run.turn), query.to_owned(), needs(found, &run.tools()));
    run.agent.blocking(move |store| memory::recall(store, turn, &query, &needs)).await
}

impl Route {
    fn close(&self) -> impl Iterator<Item = &Candidate> {
        let best = self.candidates.first().map_or(0.0, |best| best.score);
        self.candidates.iter().take(self.relevant).take_while(move |one| one.score >= best * CLOSE)
    }

    fn close_tools(&self) -> impl Iterator<Item = &Candidate> {
        self.close().filter(|one| one.kind == Kind::Tool && one.is_wanted()).take(3)
    }

    /// Whether it is a request for a core tool.
    fn is_plain(&self) -> bool {
        self.candidates.first().is_some_and(|best| is_fixed(&best.key) && best.score >= ASKED_FOR)
    }

    /// A plain request is not cluttered with distant runners-up.
    fn worth_sending(&self) -> Vec<Candidate> {
        let leads = self.candidates.first().is_some_and(|best| is_fixed(&best.key));
        let count = if leads { self.close().count() } else { self.relevant };
        let candidates = self.candidates.iter().take(count.min(MAX_RETRIEVED));
        candidates.filter(|one| one.is_wanted()).cloned().collect()
    }
}

impl Candidate {
    /// What the user installed gets the benefit of the doubt. Our own tools and skills are there for everyone,
    /// so a faint likeness would make every short message pay for them.
    fn is_wanted(&self) -> bool {
        !self.built_in || self.score >= ASKED_FOR
    }
}

impl Agent {
    /// The memories that a turn which began with `message` would be given. It records no use.
    pub async fn would_recall(&self, message: &str) -> Result<Vec<Recalled>> {
        let query = shorten(message, QUERY_CHARACTERS);
        let tools = self.tools().await;
        let catalog = Catalog::new(self, &tools)?;
        self.blocking(move |store| {
            memory::choose(store, &query, &needs(&catalog.route(store, &query)?, &tools))
        })
        .await
    }
}

/// What the likeliest outside tools ask for, in words, so that memories can be recalled to fill it.
fn needs(route: &Route, tools: &[Arc<dyn Tool>]) -> Vec<String> {
    let describe = |candidate: &Candidate| {
        let mut definitions = tools.iter().map(|tool| &tool.spec().definition);
        definitions.find(|tool| tool.name == candidate.key).map(need)
    };
    route.close_tools().filter(|tool| !tool.built_in).filter_map(describe).collect()
}

fn need(tool: &ToolDefinition) -> String {
    let properties = tool.parameters["properties"].as_object().into_iter().flatten();
    let asked = properties.flat_map(|(name, schema)| {
        [" ", name, " ", schema["description"].as_str().unwrap_or_default()]
    });
    shorten(&tool.description, 200) + &asked.collect::<String>()
}

/// Changes the chat's tool list if it lacks a `needed` tool, and only then adds the `likely` ones.
pub(crate) fn offer(run: &Run, needed: &[String], likely: &[String], slots: usize) -> Result<()> {
    let usable = run.usable_tools()?;
    let retrievable = |name: &&String| {
        usable.iter().any(|tool| tool.spec().definition.name == **name) && !is_fixed(name)
    };
    let outside: Vec<_> =
        usable.iter().map(|tool| tool.spec()).filter(|spec| !spec.built_in).collect();
    // A handful of tools is cheaper to send always than to swap.
    let few = outside
        .iter()
        .filter(|_| outside.len() <= MAX_RETRIEVED / 2)
        .map(|spec| spec.definition.name.clone());
    let companions = needed.iter().filter_map(|name| run.tool(name));
    let companions =
        companions.flat_map(|tool| tool.spec().companions).map(|&name| name.to_owned());
    let mut distinct = HashSet::new();
    let needed: Vec<_> = (needed.iter().cloned().chain(companions).chain(few))
        .filter(|name| retrievable(&name) && distinct.insert(name.clone()))
        .take(MAX_RETRIEVED)
        .collect();
    let sent = definitions(run, &usable)?;
    if needed.iter().all(|name| sent.iter().any(|tool| tool.name == *name)) {
        return Ok(());
    }
    let just_used = run.store().turns().tools_last_used(run.chat)?;
    let mut tools: Vec<String> = Vec::new();
    for name in needed.iter().chain(&just_used).chain(likely).filter(retrievable) {
        if tools.len() < slots.max(needed.len()).min(MAX_RETRIEVED) && !tools.contains(name) {
            tools.push(name.clone());
        }
    }
    let swap =
        |carried: &mut Carried| std::mem::replace(&mut carried.tools, tools) != carried.tools;
    if run.store().chat_state().update(run.chat, swap)? {
        context::shrink_old_results(run)
    } else {
        Ok(())
    }
}

/// The definitions to send, and why each is there.
pub(crate) fn offered(run: &Run, routed: &Routed) -> Result<(Vec<ToolDefinition>, Vec<Chosen>)> {
    let tools = definitions(run, &run.usable_tools()?)?;
    let chosen = |tool: &ToolDefinition| Chosen {
        kind: ChosenKind::Tool,
        name: tool.name.clone(),
        score: routed.score(&tool.name),
    };
    let chosen = tools.iter().map(chosen).collect();
    Ok((tools, chosen))
}

/// The core, and the retrieved tools that the budget has room for.
fn definitions(run: &Run, usable: &[Arc<dyn Tool>]) -> Result<Vec<ToolDefinition>> {
    let budget = run.budget();
    let definition = |name: &str| {
        let spec =
            usable.iter().map(|tool| tool.spec()).find(|spec| spec.definition.name == name)?;
        Some(spec.definition_for(&budget))
    };
    let mut tools: Vec<_> = CORE.into_iter().filter_map(definition).collect();
    let mut spent: usize = tools.iter().map(definition_tokens).sum();
    let carried: Carried = run.store().chat_state().get(run.chat)?;
    let role = run.role();
    let retrieved: Vec<&str> = match role.holder() {
        None => carried.tools.iter().map(String::as_str).collect(),
        // An agent with a short list was given it for a reason.
        Some(_) if usable.len() <= SHORT_LIST => usable
            .iter()
            .map(|tool| &*tool.spec().definition.name)
            .filter(|name| !is_fixed(name))
            .collect(),
        Some(_) => {
            let others = carried.tools.iter().map(String::as_str).filter(|name| *name != HANDOFF);
            [HANDOFF].into_iter().chain(others).collect()
        }
    };
    for (place, tool) in retrieved.into_iter().filter_map(definition).enumerate() {
        // The best tool is sent even if it is wordy, as long as the window can take it.
        let limit = if place == 0 { budget.request * 3 / 5 } else { budget.definitions };
        if spent + definition_tokens(&tool) <= limit {
            spent += definition_tokens(&tool);
            tools.push(tool);
        }
    }
    Ok(tools)
}

fn is_fixed(tool: &str) -> bool {
    CORE.contains(&tool) || tool == READ_RESULT
}
