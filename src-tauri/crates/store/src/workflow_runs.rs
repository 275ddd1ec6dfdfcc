//! Workflows' runs and their steps, kept so that one that was cut off can go on.

use base::{Result, Text};
use jiff::Timestamp;
use rusqlite::{Connection, Params, params};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::{
    database::{Topic, noun},
    ids::{BatchId, ChatId, TurnId},
    sql::{Db, Json, Queries, Seconds, Word},
    turns::transcript,
};

#[derive(Clone, Debug, Serialize, TS)]
pub struct WorkflowRun {
    /// The call, in the run's turn, that it carries out.
    pub call: String,
    pub workflow: String,
    pub dry_run: bool,
    pub steps: Vec<WorkflowStep>,
    #[serde(skip)]
    pub id: WorkflowRunId,
    /// The turn that the user or a routine began.
    #[serde(skip)]
    pub root: TurnId,
    #[serde(skip)]
    pub inputs: Value,
    #[serde(skip)]
    pub state: WorkflowRunState,
    #[serde(skip)]
    pub started: Timestamp,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WorkflowRunId {
    /// Says which database it is in.
    turn: TurnId,
    row: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WorkflowRunState {
    Running,
    Done,
    /// It failed, or was cut off.
    Unfinished,
    /// The user said no, so nothing goes on from it.
    Cancelled,
    /// A later run took its place.
    Replaced,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct WorkflowStep {
    /// The step's own, then `#2` for a loop's second round, and `:fallback` or `:undo`.
    pub id: String,
    pub title: Text,
    pub kind: StepKind,
    pub irreversible: bool,
    pub state: StepState,
    /// What happened, or why it failed.
    pub line: Option<Text>,
    /// Of its step in the file.
    #[serde(skip)]
    pub place: u32,
    /// Whether it may change anything, and so must not run twice.
    #[serde(skip)]
    pub changes: bool,
    #[serde(skip)]
    pub value: Value,
    /// Present once it has done something that Undo can take back.
    #[serde(skip)]
    pub writes: Option<StepWrites>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StepWrites {
    pub batch: BatchId,
    /// Tasks' ids and files' paths. With none, any change in the batch may be the step's.
    pub records: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum StepKind {
    Tool,
    Prompt,
    Agent,
    Ask,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum StepState {
    Waiting,
    Running,
    Done,
    /// Its condition was false.
    Skipped,
    Failed,
    /// It failed, and its fallback took its place.
    Recovered,
    /// It may or may not have taken effect.
    Unknown,
    Compensated,
    NotRun,
    /// A dry run left it for the real one.
    Planned,
}

noun! { workflow_runs -> WorkflowRuns }

impl WorkflowRuns<'_> {
    /// Oldest first.
    pub fn of_turn(self, turn: TurnId) -> Result<Vec<WorkflowRun>> {
        self.store.read_in(turn, |db| runs(db, "turn = ?", [turn]))
    }

    /// The latest real run with these inputs. Private chats and saved ones do not see each other's.
    pub fn last(self, from: TurnId, workflow: &str, inputs: &Value) -> Result<Option<WorkflowRun>> {
        let Some(row) = self.store.read_in(from, |db| last(db, workflow, inputs))? else {
            return Ok(None);
        };
        let sql = "SELECT chat FROM workflow_runs JOIN turns ON turns.id = turn
                   WHERE workflow_runs.id = ? AND turns.state = 'running'";
        // Taking the lease ends a turn whose process died.
        if let Some(chat) = self.store.read_in(from, |db| db.optional::<ChatId>(sql, [row]))? {
            self.store.turns().lease(chat).ok();
        }
        Ok(self.store.read_in(from, |db| runs(db, "workflow_runs.id = ?", [row]))?.pop())
    }

    /// Stores a run with its first steps. One that changes things passes the last run that it saw,
    /// and gets nothing if another has begun since.
    pub fn begin(
        self,
        turn: TurnId,
        run: &WorkflowRun,
        seen: Option<Option<WorkflowRunId>>,
    ) -> Result<Option<WorkflowRunId>> {
        self.store.write_in(turn, Topic::Workflows, |db| {
            if let Some(seen) = seen.map(|seen| seen.map(|id| id.row)) {
                if last(db, &run.workflow, &run.inputs)? != seen {
                    return Ok(None);
                }
                db.run("UPDATE workflow_runs SET state = 'replaced' WHERE id = ?", [seen])?;
            }
            let row = db.value(
                "INSERT INTO workflow_runs (turn, call, root, workflow, inputs, dry_run, state, started)
                 VALUES (?, ?, ?, ?, ?, ?, 'running', ?) RETURNING id",
                params![turn, run.call, run.root, run.workflow, Json(&run.inputs), run.dry_run, Seconds(run.started)],
            )?;
            run.steps.iter().try_for_each(|step| put(db, row, step))?;
            Ok(Some(WorkflowRunId { turn, row }))
        })
    }

    /// Adds or changes steps, and takes out the one that they stand for, if any.
    pub fn put_steps(
        self,
        run: WorkflowRunId,
        steps: &[WorkflowStep],
        instead_of: Option<&str>,
    ) -> Result<()> {
        self.store.write_in(run.turn, Topic::Workflows, |db| {
            db.run(
                "DELETE FROM workflow_steps WHERE run = ? AND key = ?",
                params![run.row, instead_of],
            )?;
            steps.iter().try_for_each(|step| put(db, run.row, step))
        })
    }

    pub fn end(self, run: WorkflowRunId, state: WorkflowRunState) -> Result<()> {
        let sql = "UPDATE workflow_runs SET state = ? WHERE id = ?";
        self.store.execute_in(run.turn, Topic::Workflows, sql, params![Word(state), run.row])
    }

    /// Whether Undo has taken back any of them.
    pub fn are_undone(self, StepWrites { batch, records }: &StepWrites) -> Result<bool> {
        let is_own = |id: &String| records.is_empty() || records.contains(id);
        Ok(self
            .store
            .journal()
            .changes(*batch)?
            .iter()
            .any(|change| change.undone && is_own(&change.id)))
    }

    /// All of a run's or only one, as they were last written.
    pub fn steps(self, run: WorkflowRunId, only: Option<&str>) -> Result<Vec<WorkflowStep>> {
        self.store.read_in(run.turn, |db| steps(db, run.row, only))
    }
}

fn last(db: &Connection, workflow: &str, inputs: &Value) -> Db<Option<i64>> {
    let sql = "SELECT max(id) FROM workflow_runs WHERE workflow = ? AND inputs = ? AND NOT dry_run";
    db.value(sql, params![workflow, Json(inputs)])
}

fn put(db: &Connection, run: i64, step: &WorkflowStep) -> Db<()> {
    let WorkflowStep { id, title, kind, irreversible, state, line, place, changes, value, writes } =
        step;
    db.run(
        "INSERT INTO workflow_steps VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)
         ON CONFLICT DO UPDATE SET (title, kind, changes, irreversible, state, line, value, writes) = (?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)",
        params![run, id, place, Json(title), Word(kind), changes, irreversible, Word(state), line.as_ref().map(Json), Json(value), writes.as_ref().map(Json)],
    )
    .map(drop)
}

fn runs(db: &Connection, condition: &str, values: impl Params) -> Db<Vec<WorkflowRun>> {
    let sql = format!(
        "SELECT id, turn, call, root, workflow, inputs, dry_run, state, started
         FROM workflow_runs WHERE {condition} ORDER BY id"
    );
    let mut runs = db.rows(&sql, values, |row| {
        Ok(WorkflowRun {
            id: WorkflowRunId { row: row.get(0)?, turn: row.get(1)? },
            call: row.get(2)?,
            root: row.get(3)?,
            workflow: row.get(4)?,
            inputs: row.get::<_, Json<_>>(5)?.0,
            dry_run: row.get(6)?,
            state: row.get::<_, Word<_>>(7)?.0,
            started: row.get::<_, Seconds>(8)?.0,
            steps: Vec::new(),
        })
    })?;
    for run in &mut runs {
        run.steps = steps(db, run.id.row, None)?;
        // Stop and a crash leave the state as running, but they do give the call a result.
        if run.state == WorkflowRunState::Running && !is_waiting(db, run)? {
            run.state = WorkflowRunState::Unfinished;
        }
        if run.state != WorkflowRunState::Running {
            run.steps.iter_mut().for_each(|step| step.cut_off(run.dry_run));
        }
    }
    Ok(runs)
}

fn is_waiting(db: &Connection, run: &WorkflowRun) -> Db<bool> {
    let turn = transcript::turn(db, run.id.turn)?;
    Ok(turn.calls().any(|call| call.id == run.call && call.outcome.is_none()))
}

fn steps(db: &Connection, run: i64, only: Option<&str>) -> Db<Vec<WorkflowStep>> {
    let sql = "SELECT key, place, title, kind, changes, irreversible, state, line, value, writes
               FROM workflow_steps WHERE run = ? AND key = ifnull(?, key) ORDER BY place, rowid";
    db.rows(sql, params![run, only], |row| {
        Ok(WorkflowStep {
            id: row.get(0)?,
            place: row.get(1)?,
            title: row.get::<_, Json<_>>(2)?.0,
            kind: row.get::<_, Word<_>>(3)?.0,
            changes: row.get(4)?,
            irreversible: row.get(5)?,
            state: row.get::<_, Word<_>>(6)?.0,
            line: row.get::<_, Option<Json<_>>>(7)?.map(|json| json.0),
            value: row.get::<_, Json<_>>(8)?.0,
            writes: row.get::<_, Option<Json<_>>>(9)?.map(|json| json.0),
        })
    })
}

impl WorkflowStep {
    /// What its state comes to, once its run is over.
    fn cut_off(&mut self, dry_run: bool) {
        self.state = match self.state {
            StepState::Running if self.changes => StepState::Unknown,
            StepState::Waiting if dry_run => StepState::Planned,
            StepState::Running | StepState::Waiting => StepState::NotRun,
            settled => settled,
        };
    }
}
