//! Messages that are sent on a schedule. Times are wall-clock, as reminders' are.

pub(crate) mod runs;
pub(crate) mod schedule;

use base::{Error, Result, text};
use jiff::civil::DateTime;
use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use when::{Context, When};

use self::{
    runs::RoutineRun,
    schedule::{Schedule, Timing},
};
use crate::{
    clock,
    database::{Topic, noun},
    holidays,
    ids::RoutineId,
    sql::{Db, Queries, Word},
};

const MAX_ROUTINES: u32 = 100;
const MAX_NAME: usize = 80;
const MAX_MESSAGE: usize = 8_000;
const USUAL_TOKENS: u32 = 100_000;

/// What the user decides about a routine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct RoutineDraft {
    pub name: String,
    /// A prompt, or a skill's or workflow's slash command.
    pub message: String,
    /// In the user's words, such as "every weekday at 8".
    pub schedule: String,
    /// For each run. Absent for the usual limit.
    pub max_tokens: Option<u32>,
    /// For each run, where the model has a price.
    pub max_cost: Option<f64>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Routine {
    pub id: RoutineId,
    #[serde(flatten)]
    pub draft: RoutineDraft,
    pub enabled: bool,
    pub timing: Timing,
    pub last: Option<RoutineRun>,
    /// Why its skill or workflow would not start now. The store does not know, and leaves it empty.
    pub problem: Option<Error>,
}

impl RoutineDraft {
    pub fn new(name: &str, message: &str, schedule: &str) -> Self {
        let [name, message, schedule] = [name, message, schedule].map(str::to_owned);
        Self { name, message, schedule, max_tokens: None, max_cost: None }
    }

    pub fn token_limit(&self) -> u32 {
        self.max_tokens.unwrap_or(USUAL_TOKENS)
    }

    /// Checks all but the schedule, which [`Timing::read`] does.
    pub fn check(&self) -> Result<()> {
        let fits = |text: &str, most| !text.trim().is_empty() && text.chars().nth(most).is_none();
        let (message, suggestion) = if !fits(&self.name, MAX_NAME) {
            (
                text!(
                    "A routine needs a name of at most {MAX_NAME} characters.",
                    "例行事务需要一个名称，最多 {MAX_NAME} 个字符。"
                ),
                text!(
                    "Give it a short name, such as “Morning brief”.",
                    "请起一个简短的名称，例如“晨间简报”。"
                ),
            )
        } else if !fits(&self.message, MAX_MESSAGE) {
            (
                text!(
                    "A routine needs instructions, which can be up to {MAX_MESSAGE} characters long.",
                    "请说明例行事务要做什么，最多 {MAX_MESSAGE} 个字符。"
                ),
                text!(
                    "Describe what the routine should do. If the instructions are long, put them in a skill.",
                    "请写明这项例行事务要做什么。较长的说明可以写成技能。"
                ),
            )
        } else if self.token_limit() == 0 || self.max_cost.is_some_and(|most| most <= 0.0) {
            (
                text!(
                    "The limit for each run must be more than zero.",
                    "单次运行的上限必须大于零。"
                ),
                text!(
                    "To stop the routine from running, turn it off instead.",
                    "如果不想让这项例行事务运行，请将其关闭。"
                ),
            )
        } else {
            return Ok(());
        };
        Err(Error::new("bad_routine", message, suggestion))
    }
}

noun! { routines -> Routines }

impl Routines<'_> {
    /// Oldest first.
    pub fn list(self) -> Result<Vec<Routine>> {
        self.end_dead_runs()?;
        self.store.read(|db| {
            let ids = db.values("SELECT id FROM routines ORDER BY id", [])?;
            ids.into_iter().map(|id| Ok(get(db, id)?.0)).collect()
        })
    }

    pub fn are_any(self) -> Result<bool> {
        self.store.read(|db| db.value("SELECT EXISTS (SELECT 1 FROM routines)", []))
    }

    /// Changes a routine, or adds one that is on.
    pub fn save(
        self,
        id: Option<RoutineId>,
        draft: &RoutineDraft,
        dates: &Context,
    ) -> Result<Routine> {
        draft.check()?;
        let RoutineDraft { name, message, schedule: words, max_tokens, max_cost } = draft;
        let (name, message, words) = (name.trim(), message.trim(), words.trim());
        self.store.write(Topic::Routines, |db| {
            let before = id.map(|id| get(db, id)).transpose()?;
            if id.is_none() && db.value::<u32>("SELECT count(*) FROM routines", [])? >= MAX_ROUTINES {
                return Err(too_many().into());
            }
            clock::advance(db, &self.store.now())?;
            let enabled = before.as_ref().is_none_or(|(before, _)| before.enabled);
            // "Every other week" would begin afresh if the same words were read again.
            let (schedule, next) = match before {
                Some((before, schedule)) if before.draft.schedule == words => (schedule, before.timing.next),
                _ => {
                    let schedule = Schedule::read(words, dates)?;
                    let next = schedule.after(dates.now).filter(|_| enabled);
                    (schedule, next)
                }
            };
            let (rule, first) = (schedule.repeat.rule(), Word(schedule.first));
            let id = db.value(
                "INSERT INTO routines VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, true)
                 ON CONFLICT DO UPDATE
                 SET (name, message, schedule, rule, first, next, max_tokens, max_cost) = (?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)
                 RETURNING id",
                params![id, name, message, words, rule, first, Word(next), max_tokens, max_cost],
            )?;
            Ok(get(db, id)?.0)
        })
    }

    /// What was missed while it was off is not caught up.
    pub fn enable(self, id: RoutineId, enabled: bool) -> Result<()> {
        self.store.write(Topic::Routines, |db| {
            clock::advance(db, &self.store.now())?;
            let next = get(db, id)?.1.after(self.store.now().datetime()).filter(|_| enabled);
            let sql = "UPDATE routines SET enabled = ?1, next = ?2 WHERE id = ?3 AND enabled != ?1";
            db.run(sql, params![enabled, Word(next), id]).map(drop)
        })
    }

    /// Gives the routines that begin with one slash command another.
    pub fn redirect(self, from: &str, to: &str) -> Result<()> {
        let sql = "UPDATE routines SET message = ?2 || substr(message, length(?1) + 1)
                   WHERE instr(message, ?1) = 1
                     AND substr(message, length(?1) + 1, 1) IN ('', ' ', char(10))";
        self.store.execute(Topic::Routines, sql, [from, to])
    }

    /// Its reports and their chats stay.
    pub fn delete(self, id: RoutineId) -> Result<()> {
        self.store.execute(Topic::Routines, "DELETE FROM routines WHERE id = ?", [id])
    }
}

/// Gives each routine its first time from now, where it has none or a later one. Returns those routines.
/// `was` is how far the clock had got.
pub(crate) fn bring_forward(db: &Connection, dates: &Context, was: DateTime) -> Db<Vec<RoutineId>> {
    let mut moved = Vec::new();
    for id in db.values("SELECT id FROM routines", [])? {
        let (Routine { draft, enabled, timing, .. }, mut schedule) = get(db, id)?;
        // A schedule that begins after `was` may have been read while the clock was wrong.
        if schedule.first > was
            && let Ok(afresh) = Schedule::read(&draft.schedule, dates)
            && afresh.first < schedule.first
            && afresh.repeat.rule() == schedule.repeat.rule()
        {
            db.run("UPDATE routines SET first = ? WHERE id = ?", params![Word(afresh.first), id])?;
            schedule = afresh;
        }
        let Some(first) = schedule.after(dates.now).filter(|_| enabled) else { continue };
        if timing.next.is_none_or(|stored| first.start() < stored.start()) {
            set_next(db, id, Some(first))?;
            moved.push(id);
        }
    }
    Ok(moved)
}

/// Works out again the coming times of the routines that follow the holiday tables.
pub(crate) fn follow_holidays(db: &Connection, now: DateTime) -> Db<()> {
    for id in db.values("SELECT id FROM routines WHERE next > ?", [Word(When::At(now))])? {
        let (_, schedule) = get(db, id)?;
        if schedule.repeat.follows_holidays() {
            set_next(db, id, schedule.after(now))?;
        }
    }
    Ok(())
}

/// Drops a routine's times up to a time.
pub(crate) fn pass_over(db: &Connection, id: RoutineId, until: DateTime) -> Db<()> {
    if due(db, until)?.contains(&id) {
        set_next(db, id, get(db, id)?.1.after(until))?;
    }
    Ok(())
}

fn set_next(db: &Connection, id: RoutineId, next: Option<When>) -> Db<()> {
    db.run("UPDATE routines SET next = ? WHERE id = ?", params![Word(next), id]).map(drop)
}

fn get(db: &Connection, id: RoutineId) -> Db<(Routine, Schedule)> {
    let workdays = holidays::tables(db)?;
    let found = db.row("SELECT * FROM routines WHERE id = ?", [id], |row| {
        let draft = RoutineDraft {
            name: row.get("name")?,
            message: row.get("message")?,
            schedule: row.get("schedule")?,
            max_tokens: row.get("max_tokens")?,
            max_cost: row.get("max_cost")?,
        };
        let schedule =
            Schedule::stored(row.get("rule")?, row.get::<_, Word<_>>("first")?.0, workdays.clone());
        Ok((draft, schedule, row.get("enabled")?, row.get("next")?))
    })?;
    let (draft, schedule, enabled, Word(next)) = found.ok_or_else(gone)?;
    let schedule = schedule?;
    let timing = Timing { words: schedule.describe(next), next };
    Ok((Routine { id, draft, enabled, timing, last: runs::last(db, id)?, problem: None }, schedule))
}

fn due(db: &Connection, now: DateTime) -> Db<Vec<RoutineId>> {
    db.values("SELECT id FROM routines WHERE next <= ? ORDER BY next", [Word(When::At(now))])
}

fn gone() -> Error {
    Error::new(
        "not_found",
        text!("That routine no longer exists.", "该例行事务已不存在。"),
        text!("Open Routines to see your current routines.", "请在“例行事务”中查看现有的条目。"),
    )
}

fn too_many() -> Error {
    Error::new(
        "too_many_routines",
        text!(
            "There can be at most {MAX_ROUTINES} routines.",
            "最多只能有 {MAX_ROUTINES} 项例行事务。"
        ),
        text!("Delete a routine that you no longer need.", "请删除不再需要的例行事务。"),
    )
}
