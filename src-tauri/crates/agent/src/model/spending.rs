//! What the models cost, by the user's own prices, and the monthly limit.

use std::{collections::BTreeMap, sync::atomic::Ordering};

use base::{Error, Result, text};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use store::{Setting, Store, UsageOf, UsageRow};
use ts_rs::TS;

use super::Model;
use crate::{Answer, Ask, Run, Unattended};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Spending {
    /// Only a sign to show; nothing is converted.
    pub currency: String,
    /// By model.
    pub prices: BTreeMap<String, Price>,
    pub monthly_limit: Option<f64>,
    /// The first day of a month in which the user chose to go past the limit.
    #[ts(type = "string | null")]
    pub waived: Option<Date>,
}

impl Default for Spending {
    fn default() -> Self {
        Self {
            currency: "$".to_owned(),
            prices: BTreeMap::new(),
            monthly_limit: None,
            waived: None,
        }
    }
}

impl Setting for Spending {
    const KEY: &'static str = "spending";
}

/// For a million tokens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Price {
    pub input: f64,
    /// Absent if a cache hit costs the same as other input.
    pub cached: Option<f64>,
    pub output: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, TS)]
pub struct Totals {
    pub requests: i64,
    /// Includes `cached`.
    pub input: i64,
    pub cached: i64,
    pub output: i64,
    pub milliseconds: i64,
    /// Of the requests whose price is known.
    pub cost: f64,
    /// Requests to a model with no price.
    pub unpriced: i64,
    /// Whether some counts are ours, because the provider gave none.
    pub estimated: bool,
}

impl Spending {
    pub fn total<'a>(&self, rows: impl IntoIterator<Item = &'a UsageRow>) -> Totals {
        let mut totals = Totals::default();
        for row in rows {
            totals.requests += row.requests;
            totals.input += row.input;
            totals.cached += row.cached;
            totals.output += row.output;
            totals.milliseconds += row.milliseconds;
            totals.estimated |= row.estimated;
            match self.price(&row.model, row.local) {
                Some(Price { input, cached, output }) => {
                    let parts = [
                        (row.input - row.cached, input),
                        (row.cached, cached.unwrap_or(input)),
                        (row.output, output),
                    ];
                    totals.cost += parts
                        .iter()
                        .map(|(tokens, price)| *tokens as f64 * price / 1e6)
                        .sum::<f64>();
                }
                None => totals.unpriced += row.requests,
            }
        }
        totals
    }

    /// A model on this machine is free unless it has been given a price.
    fn price(&self, model: &str, local: bool) -> Option<Price> {
        self.prices.get(model).copied().or(local.then(Price::default))
    }
}

/// Past the month's limit, asks whether to go on; with no turn to ask in, refuses.
pub(super) async fn check_limit(store: &Store, model: &Model, run: Option<&Run>) -> Result<()> {
    let (spending, month) =
        (store.settings().get::<Spending>()?, store.now().date().first_of_month());
    let free = spending.price(model.provider.model(), model.is_local) == Some(Price::default());
    let Some(limit) = spending.monthly_limit.filter(|_| !free && spending.waived != Some(month))
    else {
        return Ok(());
    };
    let spent = spending.total(&store.usage().of(UsageOf::Month(month))?).cost;
    if spent < limit || run.is_some_and(|run| run.family.may_overspend.load(Ordering::Relaxed)) {
        return Ok(());
    }
    if let Some(run) = run {
        match run.ask(run.actor(), Ask::Spend { spent, limit, currency: spending.currency }).await {
            Answer::Once => {
                run.family.may_overspend.store(true, Ordering::Relaxed);
                return Ok(());
            }
            Answer::Always => {
                return store
                    .settings()
                    .update(|spending: &mut Spending| spending.waived = Some(month));
            }
            Answer::Deny | Answer::Submit { .. } => {}
        }
    }
    Err(Error::new(
        "spend_limit",
        // No amount, since an evaluation's copy of the limit is only what was left of it.
        text!("This month's spending has reached its limit.", "本月支出已达到上限。"),
        text!(
            "Raise the limit in Settings, or use a local model.",
            "请在设置中提高上限，或改用本地模型。"
        ),
    ))
}

/// A routine's run is ended at its own limit, since nobody is there to ask.
pub(super) fn check_allowance(run: &Run) -> Result<()> {
    let Some(Unattended { routine, max_tokens, max_cost }) = &run.job().unattended else {
        return Ok(());
    };
    let spending: Spending = run.store().settings().get()?;
    let used = spending.total(&run.store().usage().of(UsageOf::Turn(run.root().1))?);
    if used.input + used.output < i64::from(*max_tokens)
        && max_cost.is_none_or(|most| used.cost < most)
    {
        return Ok(());
    }
    Err(Error::new(
        "routine_limit",
        text!(
            "“{routine}” reached the most that one run may spend.",
            "“{routine}”已达到单次运行的支出上限。"
        ),
        text!(
            "Raise its limit in Routines, or ask less of it.",
            "请在“例行事务”中提高上限，或减少它的工作量。"
        ),
    ))
}
