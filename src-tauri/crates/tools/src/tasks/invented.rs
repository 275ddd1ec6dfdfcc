//! A small model that chooses its own calls fills in a due date whether or not there is one.

use agent::Scene;
use base::Result;
use store::TaskFields;

/// Takes the dates out of a new task if neither the message, an attachment nor a shown result has one.
pub(super) fn drop_groundless_date(scene: &Scene, fields: &mut TaskFields) -> Result<()> {
    if !scene.has_small_model || (fields.due.is_none() && fields.work_at.is_none()) {
        return Ok(());
    }
    let (turns, dates) = (scene.store.turns(), scene.dates());
    let turn = turns.get(scene.turn)?;
    let results = turn.calls().filter_map(|call| call.outcome.as_ref()?.text.as_deref());
    let mut lines = results.chain([turn.message.as_str()]).flat_map(str::lines);
    let has_a_date = lines.any(|line| {
        let typed = when::quick_add(line, &dates, &[], &[]);
        typed.due.or(typed.work_at).is_some()
    });
    if !has_a_date && turns.attachments(scene.turn)?.is_empty() {
        (fields.due, fields.work_at) = (None, None);
    }
    Ok(())
}
