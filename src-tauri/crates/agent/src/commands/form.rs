//! The commands that one message gives ground for. A small model fills in whatever it may, so it is
//! not offered a date, a list or a priority where the user spoke of none.

use base::Result;

use super::{Ability, Command, Subject, Values};
use crate::tool::Scene;

pub(super) struct Form {
    pub(super) command: &'static Command,
    pub(super) subject: Subject,
    /// By label.
    pub(super) slots: Vec<(&'static str, Values)>,
}

pub(super) fn for_message(
    abilities: &[Ability],
    scene: &Scene,
    message: &str,
) -> Result<Vec<Form>> {
    let mut forms = Vec::new();
    for command in abilities.iter().flat_map(|ability| ability.commands) {
        let Some(subject) = (command.subject)(scene, message)? else { continue };
        let slots =
            command.slots.iter().map(|slot| Ok((slot.label, (slot.values)(scene, message)?)));
        forms.push(Form { command, subject, slots: slots.collect::<Result<_>>()? });
    }
    Ok(forms)
}
