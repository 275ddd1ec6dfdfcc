//! What the models cost, by the user's own prices, and the monthly limit.

use std::collections::BTreeMap;

use base::{Code, Error, Result, text};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use store::{Setting, Store, UsageOf, UsageRow};
use ts_rs::TS;

use super::Connection;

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

    /// What has been spent this month and the limit, if that keeps this model from being asked.
    pub(crate) fn reached_limit(
        &self,
        store: &Store,
        connection: &Connection,
    ) -> Result<Option<(f64, f64)>> {
        let Some(limit) = self.monthly_limit else { return Ok(None) };
        let month = store.now().date().first_of_month();
        let is_free =
            self.price(connection.model.name(), connection.is_local) == Some(Price::default());
        if is_free || self.waived == Some(month) {
            return Ok(None);
        }
        let spent = self.total(&store.usage().of(UsageOf::Month(month))?).cost;
        Ok((spent >= limit).then_some((spent, limit)))
    }

    /// A model on this machine is free unless it has been given a price.
    fn price(&self, model: &str, local: bool) -> Option<Price> {
        self.prices.get(model).copied().or(local.then(Price::default))
    }
}

pub(crate) fn spend_limit() -> Error {
    Error::new(
        Code::SpendLimit,
        text!("This month's spending has reached its limit.", "本月支出已达到上限。"),
        text!(
            "Raise the limit in Settings, or use a local model.",
            "请在设置中提高上限，或改用本地模型。"
        ),
    )
}
