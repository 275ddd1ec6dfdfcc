//! A changed skill that is being tried, and the versions that trials have set aside.

use base::{Error, Result, text};
use jiff::Timestamp;
use rusqlite::{Connection, Row, params};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    database::{Topic, noun},
    ids::{ChatId, EvaluationId, SetAsideId, TrialId},
    sql::{Db, Json, Queries, Seconds, Word},
};

#[derive(Clone, Debug, Serialize, TS)]
pub struct Trial {
    pub id: TrialId,
    /// Its command.
    pub skill: String,
    /// The whole of the new `SKILL.md`.
    pub text: String,
    pub share: Share,
    #[ts(type = "string")]
    pub started: Timestamp,
    /// The evaluations of the old version and then the new, as far as the last comparison got.
    pub runs: Vec<EvaluationId>,
}

/// How many of a skill's uses go to the new version.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Share {
    None,
    Tenth,
    Half,
    All,
}

impl Share {
    /// In rotation and not by chance, so that the share holds over a few uses too.
    fn version(self, dealt: u32) -> SkillVersion {
        let is_new = match self {
            Self::None => false,
            Self::Tenth => dealt.is_multiple_of(10),
            Self::Half => dealt.is_multiple_of(2),
            Self::All => true,
        };
        if is_new { SkillVersion::New } else { SkillVersion::Old }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SkillVersion {
    Old,
    New,
}

/// The version that a chat was given.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dealt {
    pub trial: TrialId,
    pub version: SkillVersion,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SetAside {
    pub id: SetAsideId,
    pub skill: String,
    pub text: String,
    pub reason: SetAsideReason,
    #[ts(type = "string")]
    pub at: Timestamp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SetAsideReason {
    /// It was the skill until a new version was promoted.
    Replaced,
    /// It was tried and not promoted.
    Tried,
}

noun! { trials -> Trials }

impl Trials<'_> {
    pub fn list(self) -> Result<Vec<Trial>> {
        self.store.read(|db| db.rows("SELECT * FROM trials ORDER BY id", [], read_trial))
    }

    pub fn get(self, id: TrialId) -> Result<Trial> {
        let sql = "SELECT * FROM trials WHERE id = ?";
        self.store.read(|db| db.row(sql, [id], read_trial))?.ok_or_else(ended)
    }

    pub fn of_skill(self, skill: &str) -> Result<Option<Trial>> {
        self.store.read(|db| db.row("SELECT * FROM trials WHERE skill = ?", [skill], read_trial))
    }

    /// A version that was already on trial is set aside.
    pub fn begin(self, skill: &str, text: &str, share: Share) -> Result<TrialId> {
        let now = self.store.stamp();
        self.store.write(Topic::Skills, |db| {
            set_trial_aside(db, skill, &now)?;
            let sql =
                "INSERT INTO trials (skill, text, share, started) VALUES (?, ?, ?, ?) RETURNING id";
            db.value(sql, params![skill, text, Word(share), now])
        })
    }

    pub fn set_share(self, id: TrialId, share: Share) -> Result<()> {
        let sql = "UPDATE trials SET dealt = iif(share = ?1, dealt, 0), share = ?1 WHERE id = ?2";
        let found = self.store.write(Topic::Skills, |db| db.run(sql, params![Word(share), id]))?;
        if found == 0 { Err(ended()) } else { Ok(()) }
    }

    pub fn set_evaluations(self, id: TrialId, runs: &[EvaluationId]) -> Result<()> {
        let sql = "UPDATE trials SET runs = ? WHERE id = ?";
        self.store.execute(Topic::Skills, sql, params![Json(runs), id])
    }

    /// Gives a chat the next version in the rotation, unless the trial has just ended. A private
    /// chat must leave no trace, so it takes no place in it.
    pub fn deal(self, trial: &Trial, chat: ChatId) -> Result<Option<Dealt>> {
        let version = if chat.is_private() {
            Some(if trial.share == Share::All { SkillVersion::New } else { SkillVersion::Old })
        } else {
            let sql = "UPDATE trials SET dealt = dealt + 1 WHERE id = ? RETURNING dealt - 1";
            let dealt = self.store.write(None, |db| db.optional(sql, [trial.id]))?;
            dealt.map(|dealt| trial.share.version(dealt))
        };
        Ok(version.map(|version| Dealt { trial: trial.id, version }))
    }

    /// Ends a trial, and sets its version aside unless it is now the skill's own text.
    pub fn end(self, id: TrialId, promoted: bool) -> Result<()> {
        let now = self.store.stamp();
        self.store.write(Topic::Skills, |db| {
            let sql = "DELETE FROM trials WHERE id = ? RETURNING *";
            let Trial { skill, text, .. } = db.row(sql, [id], read_trial)?.ok_or_else(ended)?;
            if !promoted {
                set_aside(db, &skill, &text, SetAsideReason::Tried, &now)?;
            }
            Ok(())
        })
    }

    /// Newest first.
    pub fn set_aside_versions(self) -> Result<Vec<SetAside>> {
        self.store.read(|db| {
            db.rows(
                "SELECT id, skill, text, reason, at FROM set_aside ORDER BY id DESC",
                [],
                |row| {
                    let (id, skill, text, Word(reason), Seconds(at)) = row.try_into()?;
                    Ok(SetAside { id, skill, text, reason, at })
                },
            )
        })
    }

    /// Keeps the text that a promotion is about to replace.
    pub fn keep_replaced(self, skill: &str, text: &str) -> Result<SetAsideId> {
        let now = self.store.stamp();
        self.store
            .write(Topic::Skills, |db| set_aside(db, skill, text, SetAsideReason::Replaced, &now))
    }

    pub fn delete_set_aside(self, id: SetAsideId) -> Result<()> {
        self.store.execute(Topic::Skills, "DELETE FROM set_aside WHERE id = ?", [id])
    }

    /// Follows a skill to its new name, which `rename` writes into a version's text. A version on
    /// trial that it cannot rename is set aside, as is one left by an earlier skill of that name.
    pub fn move_versions(
        self,
        from: &str,
        to: &str,
        rename: impl Fn(&str) -> Option<String>,
    ) -> Result<()> {
        let now = self.store.stamp();
        self.store.write(Topic::Skills, |db| {
            set_trial_aside(db, to, &now)?;
            let tried = db.optional::<String>("SELECT text FROM trials WHERE skill = ?", [from])?;
            if let Some(text) = tried.and_then(|text| rename(&text)) {
                db.run(
                    "UPDATE trials SET skill = ?, text = ? WHERE skill = ?",
                    params![to, text, from],
                )?;
            }
            set_trial_aside(db, from, &now)?;
            let sql = "SELECT id, text FROM set_aside WHERE skill = ?";
            let versions: Vec<(SetAsideId, String)> = db.rows(sql, [from], |row| row.try_into())?;
            for (id, text) in versions {
                let sql = "UPDATE set_aside SET skill = ?, text = ? WHERE id = ?";
                db.run(sql, params![to, rename(&text).unwrap_or(text), id])?;
            }
            db.run("UPDATE OR REPLACE skill_uses SET skill = ? WHERE skill = ?", [to, from])
                .map(drop)
        })
    }

    /// Deletes the version on trial and those set aside.
    pub fn delete_versions(self, skill: &str) -> Result<()> {
        self.store.write(Topic::Skills, |db| {
            db.run("DELETE FROM trials WHERE skill = ?", [skill])?;
            db.run("DELETE FROM set_aside WHERE skill = ?", [skill]).map(drop)
        })
    }
}

fn set_trial_aside(db: &Connection, skill: &str, at: &Seconds) -> Db<()> {
    let sql = "DELETE FROM trials WHERE skill = ? RETURNING text";
    if let Some(tried) = db.optional::<String>(sql, [skill])? {
        set_aside(db, skill, &tried, SetAsideReason::Tried, at)?;
    }
    Ok(())
}

fn set_aside(
    db: &Connection,
    skill: &str,
    text: &str,
    reason: SetAsideReason,
    at: &Seconds,
) -> Db<SetAsideId> {
    let sql = "INSERT INTO set_aside (skill, text, reason, at) VALUES (?, ?, ?, ?) RETURNING id";
    db.value(sql, params![skill, text, Word(reason), at])
}

fn read_trial(row: &Row<'_>) -> rusqlite::Result<Trial> {
    Ok(Trial {
        id: row.get("id")?,
        skill: row.get("skill")?,
        text: row.get("text")?,
        share: row.get::<_, Word<_>>("share")?.0,
        started: row.get::<_, Seconds>("started")?.0,
        runs: row.get::<_, Json<_>>("runs")?.0,
    })
}

fn ended() -> Error {
    Error::new(
        "no_trial",
        text!("That trial has ended.", "该试用已结束。"),
        text!("Edit the skill to start a new trial.", "编辑该技能即可开始新的试用。"),
    )
}
