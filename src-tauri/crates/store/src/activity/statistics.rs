//! How often each tool and skill is used, fails and recovers, from the audit log.

use std::{cmp::Reverse, collections::BTreeMap};

use base::Result;
use rusqlite::{Connection, Row, params};
use serde::Serialize;
use ts_rs::TS;

use super::ActivityLog;
use crate::{
    database::Topic,
    ids::{ChatId, TrialId, TurnId},
    sql::{Db, Queries, Word},
    trials::{Dealt, SkillVersion},
};

/// The calls that count. A refusal is the user's choice and no fault of the tool.
const CALLS: &str = "WITH calls AS NOT MATERIALIZED (
    SELECT turn, actor, tool, source, error NOT NULL AS failed,
        iif(decision = 'invalid', NULL, milliseconds) AS milliseconds,
        error NOT NULL AND EXISTS (
            SELECT 1 FROM activity later
            WHERE later.turn = call.turn AND later.id > call.id
              AND later.line NOT NULL AND later.error IS NULL AND later.actor ->> 'kind' != 'hook'
              AND (call.error = 'unknown_tool' OR (later.tool = call.tool AND later.source IS call.source))
        ) AS recovered
    FROM activity call
    WHERE decision NOT IN ('denied', 'blocked') AND error IS NOT 'denied' AND actor ->> 'kind' != 'hook')";

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct Figures {
    /// A tool's calls, or the turns that a skill guided.
    pub uses: u32,
    pub failures: u32,
    /// Of the failures.
    pub recoveries: u32,
    /// A skill's uses that changed something, and so could be undone.
    pub changed: u32,
    pub undone: u32,
    pub median_milliseconds: Option<u32>,
    pub slowest_milliseconds: Option<u32>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Statistic {
    pub name: String,
    /// The server that a tool belongs to.
    pub source: Option<String>,
    #[serde(flatten)]
    pub figures: Figures,
}

/// The most used first.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Statistics {
    pub tools: Vec<Statistic>,
    pub skills: Vec<Statistic>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct TrialFigures {
    pub old: Figures,
    pub new: Figures,
}

struct Use {
    name: String,
    source: Option<String>,
    failed: bool,
    recovered: bool,
    /// Absent where nothing changed.
    undone: Option<bool>,
    milliseconds: Option<u32>,
}

impl Use {
    fn read(row: &Row<'_>) -> rusqlite::Result<Self> {
        let (name, source, failed, recovered, undone, milliseconds) = row.try_into()?;
        Ok(Self { name, source, failed, recovered, undone, milliseconds })
    }
}

impl Figures {
    fn of(uses: &[Use]) -> Self {
        let count = |holds: fn(&Use) -> bool| uses.iter().map(|one| u32::from(holds(one))).sum();
        let mut times: Vec<_> = uses.iter().filter_map(|one| one.milliseconds).collect();
        times.sort_unstable();
        let middle = times.get(times.len().saturating_sub(1) / 2).zip(times.get(times.len() / 2));
        Self {
            uses: count(|_| true),
            failures: count(|one| one.failed),
            recoveries: count(|one| one.recovered),
            changed: count(|one| one.undone.is_some()),
            undone: count(|one| one.undone == Some(true)),
            median_milliseconds: middle.map(|(low, high)| low.midpoint(*high)),
            slowest_milliseconds: times.last().copied(),
        }
    }
}

impl ActivityLog<'_> {
    /// Notes that a skill guides `turn`, which is `root` or works for it.
    pub fn record_skill_use(
        self,
        (chat, root): (ChatId, TurnId),
        turn: TurnId,
        skill: &str,
        dealt: Option<Dealt>,
    ) -> Result<()> {
        let (trial, version) = dealt.map(|dealt| (dealt.trial, dealt.version)).unzip();
        let (now, version) = (self.store.stamp(), Word(version));
        self.store.write_in(turn, Topic::Chats, |db| {
            let sql = "UPDATE turns SET skill = ?, skill_version = ? WHERE id = ?";
            db.run(sql, params![skill, version, turn])?;
            let sql = "REPLACE INTO skill_uses (turn, skill, chat, at, trial, version)
                       VALUES (?, ?, ?, ?, ?, ?)";
            db.run(sql, params![root, skill, chat, now, trial, version]).map(drop)
        })
    }

    /// Over as much of the log as is kept. Private chats are in another database, and not counted.
    pub fn statistics(self) -> Result<Statistics> {
        let sql = format!(
            "{CALLS} SELECT tool, source, failed, recovered, NULL, milliseconds FROM calls"
        );
        self.store.read(|db| {
            let tools = by_name(db.rows(&sql, [], Use::read)?);
            Ok(Statistics { tools, skills: by_name(skill_uses(db, None)?) })
        })
    }

    pub fn trial_figures(self, trial: TrialId) -> Result<TrialFigures> {
        self.store.read(|db| {
            let of = |version| skill_uses(db, Some(Dealt { trial, version }));
            let (old, new) = (of(SkillVersion::Old)?, of(SkillVersion::New)?);
            Ok(TrialFigures { old: Figures::of(&old), new: Figures::of(&new) })
        })
    }
}

/// A turn's time is its model's and its own calls', so waiting for the user is left out. A
/// sub-agent's time is already in the model's.
fn skill_uses(db: &Connection, only: Option<Dealt>) -> Db<Vec<Use>> {
    let sql = format!(
        "{CALLS} SELECT skill, NULL, broke OR total(failed) > 0,
             NOT broke AND total(failed) > 0 AND total(failed) = total(recovered),
             (SELECT undone FROM batches WHERE turn = used.turn),
             (SELECT sum(milliseconds) FROM usage WHERE turn = used.turn)
                 + coalesce(sum(milliseconds)
                     FILTER (WHERE actor ->> 'kind' = 'assistant' AND tool != 'delegate'), 0)
         FROM skill_uses used LEFT JOIN calls ON calls.turn = used.turn
         WHERE broke NOT NULL AND (?1 IS NULL OR (trial = ?1 AND version = ?2))
         GROUP BY used.turn, skill"
    );
    let (trial, version) = only.map(|dealt| (dealt.trial, dealt.version)).unzip();
    db.rows(&sql, params![trial, Word(version)], Use::read)
}

fn by_name(uses: Vec<Use>) -> Vec<Statistic> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for one in uses {
        groups.entry((one.source.clone(), one.name.clone())).or_default().push(one);
    }
    let mut rows: Vec<_> = groups
        .into_iter()
        .map(|((source, name), uses)| Statistic { name, source, figures: Figures::of(&uses) })
        .collect();
    rows.sort_by_key(|row| Reverse(row.figures.uses));
    rows
}
