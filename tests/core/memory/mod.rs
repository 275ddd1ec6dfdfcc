//! Memory through the door: it asks first, shows itself, and really forgets.

mod command_line;
mod consent;
mod derived;
mod elsewhere;
mod forgetting;
mod recall;
mod replacing;
mod scrubbing;
mod suggestions;
mod support;
