//! A message as tools see it before the model does, and what they can make of it.

use std::sync::LazyLock;

use base::Result;
use regex::Regex;
use store::Task;

use super::Scene;
use crate::{model::Chosen, ranking::Route};

static QUESTION: LazyLock<Regex> = LazyLock::new(|| {
    let words = r"(?i)[?？]|^(?:what|which|when|where|who|why|how|is|are|does|did)(?-u:\b)|什么|哪|多少|怎么|是不是|有没有|[吗呢]$";
    Regex::new(words).expect("a valid pattern")
});

pub struct Reading {
    pub message: String,
    /// The start of the message, which is what is searched for.
    pub query: String,
    /// The tasks that it names, each with the share of its title that is there.
    pub named_tasks: Vec<(Task, f32)>,
    pub route: Route,
    /// The tools that it most likely wants. This is empty until each has said whether it is wanted.
    pub likely: Vec<String>,
}

impl Reading {
    pub fn is_question(&self) -> bool {
        QUESTION.is_match(self.query.trim())
    }

    pub fn is_likely(&self, tool: &str) -> bool {
        self.likely.iter().any(|likely| likely == tool)
    }
}

/// These are guesses, so they only ever add to a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Want {
    /// Not as a first step, however like the message it is.
    NotYet,
    /// As far as the message is like its description and triggers.
    ByLikeness,
    /// If no other tool is likely.
    AsLastResort,
    /// Beside whatever else the message is for.
    AsWell,
    Likely,
    /// Ahead of all but the best match.
    Needed,
}

impl Want {
    /// This, if `condition` holds. If not, likeness decides.
    pub fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::ByLikeness }
    }
}

type Write = Box<dyn Fn(&Scene) -> Result<String> + Send + Sync>;

/// Words that ride with the newest message, and are never stored.
pub struct Briefing {
    pub(crate) write: Write,
    /// What went into it, for the inspector.
    pub chosen: Vec<Chosen>,
}

impl Briefing {
    pub fn fixed(text: String) -> Self {
        Self::fresh(move |_| Ok(text.clone()))
    }

    /// One that is written anew for each request.
    pub fn fresh(write: impl Fn(&Scene) -> Result<String> + Send + Sync + 'static) -> Self {
        Self { write: Box::new(write), chosen: Vec::new() }
    }
}
