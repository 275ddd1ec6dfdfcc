//! A message as tools see it before the model does, and what they can make of it.

use base::Result;

use super::Scene;
use crate::{model::Chosen, ranking::Route};

pub struct Reading {
    pub message: String,
    /// The start of the message, which is what is searched for.
    pub query: String,
    pub route: Route,
}

/// These are guesses, so they only ever add to a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Want {
    /// Not as a first step, however like the message it is.
    NotYet,
    /// As far as the message is like its description and triggers.
    ByLikeness,
    /// Beside whatever else the message is for.
    AsWell,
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
