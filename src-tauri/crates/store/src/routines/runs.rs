//! A run is a turn in a chat of its own, so that it begins with no history. It stays open until
//! the user has been told how it ended.

use base::{Error, Result, text};
use jiff::Timestamp;
use rusqlite::{Connection, params};
use serde::Serialize;
use ts_rs::TS;

use super::{Routine, Routines, due, get, set_next};
use crate::{
    clock,
    database::Topic,
    ids::{ChatId, ReportId, RoutineId, TurnId},
    journal::model::Actor,
    records::{report::SavedReport, report_rows, task_rows},
    sql::{Db, Json, Queries, Seconds, Word},
    turns::{lease::Lease, model::TurnState},
};

#[derive(Clone, Debug, Serialize, TS)]
pub struct RoutineRun {
    pub chat: ChatId,
    pub turn: TurnId,
    #[ts(type = "string")]
    pub started: Timestamp,
    pub state: TurnState,
    pub error: Option<Error>,
    pub report: Option<ReportId>,
}

/// A run that is stored, and is for its holder to carry out.
pub struct Begun {
    pub lease: Lease,
    pub turn: TurnId,
}

/// A run that is to be done over, in its own chat.
pub struct Rerun {
    pub routine: Routine,
    /// What the new answer replaces.
    report: Option<ReportId>,
}

impl Routines<'_> {
    /// Moves each due routine on to its next time and begins its run, in one transaction: so it
    /// runs once, however many times were missed. One that is still running misses its turn.
    pub fn take_due(self, model: impl Fn() -> String) -> Result<Vec<(Routine, Option<Begun>)>> {
        let now = self.store.now().datetime();
        if self.store.read(|db| due(db, now))?.is_empty() {
            return Ok(Vec::new());
        }
        let model = model();
        self.write_run(|db| {
            clock::advance(db, &self.store.now())?;
            let take = |id| {
                let (routine, schedule) = get(db, id)?;
                set_next(db, id, schedule.after(now))?;
                let begun = (!is_running(db, id)?).then(|| self.begin_in(db, &routine, &model));
                Ok((routine, begun.transpose()?))
            };
            due(db, now)?.into_iter().map(take).collect()
        })
    }

    /// Begins a run outside the schedule.
    pub fn begin_run(self, id: RoutineId, model: &str) -> Result<(Routine, Begun)> {
        self.end_dead_runs()?;
        self.write_run(|db| {
            let routine = idle(db, id)?;
            let begun = self.begin_in(db, &routine, model)?;
            Ok((routine, begun))
        })
    }

    /// The routine that began a turn, if any did. It fails while that routine is running.
    pub fn to_resume(self, turn: TurnId) -> Result<Option<Routine>> {
        self.store.read(|db| {
            let id = db.optional("SELECT routine FROM routine_runs WHERE turn = ?", [turn])?;
            id.map(|id| idle(db, id)).transpose()
        })
    }

    /// The run that sending `message` in place of a turn would do over, if that turn is a run and
    /// has that message. It fails while the routine is running.
    pub fn rerun_of(self, turn: TurnId, message: &str) -> Result<Option<Rerun>> {
        let Some(routine) = self.to_resume(turn)? else { return Ok(None) };
        let sql = "SELECT report FROM routine_runs WHERE turn = ?";
        let report = self.store.read(|db| db.value(sql, [turn]))?;
        Ok((self.store.turns().get(turn)?.message.trim() == message.trim())
            .then_some(Rerun { routine, report }))
    }

    /// Makes a turn that has begun the run that is done over.
    pub fn begin_rerun(self, Rerun { routine, report }: &Rerun, turn: TurnId) -> Result<()> {
        let sql = "INSERT INTO routine_runs (turn, routine, report) VALUES (?, ?, ?)";
        self.store.execute(Topic::Routines, sql, params![turn, routine.id, report])
    }

    /// Has the user told again of how a run ends.
    pub fn reopen_run(self, turn: TurnId) -> Result<()> {
        let sql = "UPDATE routine_runs SET open = true WHERE turn = ?";
        self.store.execute(Topic::Routines, sql, [turn])
    }

    /// The open runs that are under way, or else those that have ended, with their routines' names.
    pub fn open_runs(self, running: bool) -> Result<Vec<(String, ChatId, TurnId)>> {
        let sql = "SELECT name, chat, turn FROM routine_runs
                   JOIN turns ON turns.id = turn JOIN routines ON routines.id = routine
                   WHERE open AND (state = 'running') = ?";
        self.store.read(|db| db.rows(sql, [running], |row| row.try_into()))
    }

    /// Ends the runs whose process died.
    pub fn end_dead_runs(self) -> Result<()> {
        for (_, chat, _) in self.open_runs(true)? {
            self.store.turns().lease(chat).ok();
        }
        Ok(())
    }

    /// Closes a run and saves its `answer` as a report, in place of any that it had. The outer
    /// `None` says that it was closed already, or has been resumed.
    pub fn close_run(self, turn: TurnId, answer: Option<&str>) -> Result<Option<Option<ReportId>>> {
        let closed = self.store.write(Topic::Routines, |db| {
            let sql =
                "SELECT name, chat, (SELECT id FROM reports WHERE id = report) FROM routine_runs
                       JOIN turns ON turns.id = turn JOIN routines ON routines.id = routine
                       WHERE turn = ? AND open AND state != 'running'";
            let found: Option<(String, ChatId, Option<ReportId>)> =
                db.row(sql, [turn], |row| row.try_into())?;
            let Some((title, chat, earlier)) = found else {
                return Ok(None);
            };
            let save = |answer: &str| -> Db<ReportId> {
                let id =
                    earlier.map_or_else(|| task_rows::next_id(db, "reports").map(ReportId), Ok)?;
                let created = self.store.now().timestamp();
                let (summary, chat) = (Some(answer.to_owned()), Some(chat));
                let report = SavedReport { id, title, created, report: None, summary, chat };
                report_rows::save(db, &report).map(|()| id)
            };
            let report = answer.map(save).transpose()?;
            let sql = "UPDATE routine_runs SET open = false, report = ? WHERE turn = ?";
            db.run(sql, params![report.or(earlier), turn])?;
            Ok(Some(report))
        })?;
        self.store.announce(closed.flatten().map(|_| Topic::Tasks));
        Ok(closed)
    }

    fn begin_in(self, db: &Connection, routine: &Routine, model: &str) -> Db<Begun> {
        let (name, message) = (&routine.draft.name, &routine.draft.message);
        let actor = Actor::Routine { name: name.clone() };
        let (lease, turn) =
            self.store.turns().begin_in_new_chat(db, name, &actor, model, message)?;
        db.run(
            "INSERT INTO routine_runs (turn, routine) VALUES (?, ?)",
            params![turn, routine.id],
        )?;
        Ok(Begun { lease, turn })
    }

    fn write_run<T>(self, write: impl FnOnce(&Connection) -> Db<T>) -> Result<T> {
        self.store
            .write(Topic::Routines, write)
            .inspect(|_| self.store.announce(Some(Topic::Chats)))
    }
}

pub(super) fn last(db: &Connection, routine: RoutineId) -> Db<Option<RoutineRun>> {
    let sql = "SELECT chat, turn, started, state, error, (SELECT id FROM reports WHERE id = report)
               FROM routine_runs JOIN turns ON turns.id = turn
               WHERE routine = ? ORDER BY open DESC, turn DESC LIMIT 1";
    db.row(sql, [routine], |row| {
        let (chat, turn, Seconds(started), Word(state), error, report) = row.try_into()?;
        let error = Option::map(error, |Json(error)| error);
        Ok(RoutineRun { chat, turn, started, state, error, report })
    })
}

fn is_running(db: &Connection, routine: RoutineId) -> Db<bool> {
    let sql = "SELECT EXISTS (SELECT 1 FROM routine_runs JOIN turns ON turns.id = turn
                              WHERE routine = ? AND open AND state = 'running')";
    db.value(sql, [routine])
}

fn idle(db: &Connection, id: RoutineId) -> Db<Routine> {
    let (routine, _) = get(db, id)?;
    if !is_running(db, id)? {
        return Ok(routine);
    }
    let name = routine.draft.name;
    Err(Error::new(
        "routine_running",
        text!("“{name}” is still running.", "“{name}”仍在运行。"),
        text!(
            "Wait for it to finish, or stop it in Routines.",
            "请等待它完成，或在“例行事务”中将其停止。"
        ),
    )
    .into())
}
