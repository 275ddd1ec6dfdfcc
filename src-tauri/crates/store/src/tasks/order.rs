//! The manual order. Positions are spaced widely, so that a move usually writes only what moved.

use rusqlite::{Connection, params};

use super::model::Place;
use crate::{
    ids::TaskId,
    journal::Writer,
    records::task_rows,
    sql::{Db, Queries},
};

const SPACING: i64 = 1 << 20;

pub(super) fn last(db: &Connection) -> Db<i64> {
    Ok(db.value::<i64>("SELECT coalesce(max(position), 0) FROM tasks", [])? + SPACING)
}

pub(super) fn place(writer: &mut Writer<'_>, ids: &[TaskId], mut place: Place) -> Db<()> {
    let (Place::Before(anchor) | Place::After(anchor)) = place;
    for &id in ids.iter().filter(|&&id| id != anchor) {
        let position = free_position(writer, place)?;
        writer.change(task_rows::get(writer.db, id)?, |task| task.position = position)?;
        place = Place::After(id);
    }
    Ok(())
}

fn free_position(writer: &mut Writer<'_>, place: Place) -> Db<i64> {
    let (anchor, direction, neighbour) = match place {
        Place::Before(anchor) => (anchor, -1, "SELECT max(position) FROM tasks WHERE position < ?"),
        Place::After(anchor) => (anchor, 1, "SELECT min(position) FROM tasks WHERE position > ?"),
    };
    let position = task_rows::get(writer.db, anchor)?.position;
    loop {
        let Some(neighbour) = writer.db.value::<Option<i64>>(neighbour, [position])? else {
            return Ok(position + direction * SPACING);
        };
        let gap = (neighbour - position).abs();
        if gap > 1 {
            // A position close to the anchor leaves room for the other tasks of the same move.
            return Ok(position + direction * gap.isqrt().min(gap - 1));
        }
        make_room(writer, neighbour, direction)?;
    }
}

/// Pushes the tasks from `position` onwards apart, as far as the first wide gap.
fn make_room(writer: &mut Writer<'_>, position: i64, direction: i64) -> Db<()> {
    const PUSH: i64 = 1 << 10;
    let (mut crowd, mut reached) = (Vec::new(), position - direction);
    loop {
        let (a, b) = (reached + direction, reached + direction * PUSH);
        let sql = "SELECT * FROM tasks WHERE position BETWEEN ? AND ? ORDER BY position * ?";
        let near = writer.db.rows(sql, params![a.min(b), a.max(b), direction], task_rows::read)?;
        let Some(farthest) = near.last() else { break };
        reached = farthest.position;
        crowd.extend(near);
    }
    crowd
        .into_iter()
        .try_for_each(|task| writer.change(task, |task| task.position += direction * PUSH))
}
