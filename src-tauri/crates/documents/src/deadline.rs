//! A thread cannot be stopped from outside, so a slow parser is asked between its steps.

use std::time::{Duration, Instant};

use crate::Refusal;

pub(crate) const MAX_SECONDS: u64 = 50;

#[derive(Clone, Copy)]
pub(crate) struct Deadline(Instant);

impl Deadline {
    pub(crate) fn start() -> Self {
        Self(Instant::now() + Duration::from_secs(MAX_SECONDS))
    }

    pub(crate) fn check(self) -> Result<(), Refusal> {
        if Instant::now() < self.0 { Ok(()) } else { Err(Refusal::TooSlow) }
    }
}
