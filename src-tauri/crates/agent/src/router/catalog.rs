//! Everything that can be routed to: each tool that is not denied, and each skill for the model.

use std::{
    collections::{BTreeMap, HashSet},
    sync::Arc,
};

use base::{Locking, Result, shorten};
use serde::{Deserialize, Serialize};
use store::{Collection, Setting, Store};
use ts_rs::TS;

use super::{
    QUERY_CHARACTERS, READ_RESULT, need,
    ranking::{self, Entry, Kind, Ranker},
};
use crate::{Agent, Run, Tool};

/// Ways of reaching other things, which no message is a request for.
const MEANS: [&str; 3] = ["use_skill", "find_tools", READ_RESULT];

/// The user's own trigger phrases, by each tool's name on the wire.
#[derive(Default, Serialize, Deserialize)]
pub struct ToolPhrases(pub BTreeMap<String, Vec<String>>);

impl Setting for ToolPhrases {
    const KEY: &'static str = "tool_phrases";
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Route {
    /// The skill that would be loaded unasked.
    pub skill: Option<String>,
    /// Best first.
    pub candidates: Vec<Candidate>,
    /// How many of the first candidates are worth sending.
    pub relevant: usize,
    #[serde(skip)]
    pub(super) courtesy: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Candidate {
    /// A tool goes by the name that its server gave it.
    pub name: String,
    #[ts(type = "\"skill\" | \"tool\"")]
    #[serde(serialize_with = "kind_name")]
    pub kind: Kind,
    pub score: f32,
    pub built_in: bool,
    /// A tool's name on the wire, or a skill's command.
    pub key: String,
    pub description: String,
}

fn kind_name<S: serde::Serializer>(kind: &Kind, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(if *kind == Kind::Skill { "skill" } else { "tool" })
}

pub(crate) struct Catalog {
    ranker: Ranker,
    built_in: Vec<bool>,
    /// What an agent may not use. It is ranked all the same, or it would leave the index.
    out_of_reach: Vec<bool>,
}

impl Catalog {
    pub(crate) fn new(agent: &Agent, tools: &[Arc<dyn Tool>]) -> Result<Self> {
        let tools = agent.usable(tools.to_vec(), None)?;
        let ToolPhrases(mut phrases) = agent.store.settings().get()?;
        let specs = tools.iter().map(|tool| tool.spec());
        let routable = specs.filter(|spec| !MEANS.contains(&spec.definition.name.as_str()));
        let tools = routable.map(|spec| {
            let key = spec.definition.name.clone();
            let triggers =
                [spec.triggers.clone(), phrases.remove(&key).unwrap_or_default()].concat();
            let (name, description) =
                (spec.title().to_owned(), spec.definition.description.clone());
            (Entry { key, name, kind: Kind::Tool, description, triggers }, spec.built_in)
        });
        let skills =
            agent.skills.enabled().into_iter().filter(|skill| skill.model_invocable).map(|skill| {
                let (key, name) = (skill.command.clone(), skill.name.clone());
                let (description, triggers) = (skill.description.clone(), skill.triggers.clone());
                (Entry { key, name, kind: Kind::Skill, description, triggers }, skill.built_in)
            });
        let (entries, built_in) = tools.chain(skills).unzip();
        Ok(Self { ranker: Ranker::new(entries), built_in, out_of_reach: Vec::new() })
    }

    pub(crate) fn of(run: &Run) -> Result<Self> {
        let mut catalog = Self::new(&run.agent, &run.family.tools.locked())?;
        let tools = run.tools();
        let names: HashSet<_> = tools.iter().map(|tool| &*tool.spec().definition.name).collect();
        let lacks = |entry: &Entry| {
            !names.contains(if entry.kind == Kind::Skill { "use_skill" } else { &entry.key })
        };
        catalog.out_of_reach = catalog.ranker.entries().iter().map(lacks).collect();
        Ok(catalog)
    }

    /// Blocks.
    pub(crate) fn route(&self, store: &Store, query: &str) -> Result<Route> {
        let mut ranking = self.ranker.rank(store, &shorten(query, QUERY_CHARACTERS))?;
        let in_reach = |place: &usize| self.out_of_reach.get(*place) != Some(&true);
        let relevant = ranking.candidates[..ranking.relevant].iter();
        ranking.relevant = relevant.filter(|(place, _)| in_reach(place)).count();
        ranking.candidates.retain(|(place, _)| in_reach(place));
        let candidate = |&(place, score): &(usize, f32)| {
            let Entry { key, name, kind, description, .. } = self.ranker.entries()[place].clone();
            Candidate { name, kind, score, built_in: self.built_in[place], key, description }
        };
        let sure = ranking
            .sure
            .filter(in_reach)
            .map(|place| &self.ranker.entries()[place])
            .filter(|entry| entry.kind == Kind::Skill);
        Ok(Route {
            skill: sure.map(|skill| skill.name.clone()),
            candidates: ranking.candidates.iter().map(candidate).collect(),
            relevant: ranking.relevant,
            courtesy: ranking.courtesy,
        })
    }
}

impl Agent {
    /// What a turn that began with `query` would be told of.
    pub async fn route(&self, query: String) -> Result<Route> {
        let catalog = Catalog::new(self, &self.tools().await)?;
        self.blocking(move |store| catalog.route(store, &query)).await
    }

    /// Indexes the catalogue, so that its vectors can be made before a turn needs them.
    pub async fn prepare_catalog(&self) -> Result<()> {
        let tools = self.tools().await;
        Catalog::new(self, &tools)?.ranker.prepare(&self.store)?;
        let outside = tools.iter().map(|tool| tool.spec()).filter(|spec| !spec.built_in);
        let needs: Vec<_> = outside.map(|spec| need(&spec.definition)).collect();
        let documents = || ranking::documents(needs.iter().cloned());
        self.store.index().sync_from(Collection::Needs, &needs, documents)
    }
}
