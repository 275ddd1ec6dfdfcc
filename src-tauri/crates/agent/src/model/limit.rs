//! The monthly limit on spending.

use base::{Code, Error, Result, text};
use store::{Store, UsageOf};

use super::{Connection, Cost, Offer, Spending};
use crate::events::Uncounted;

/// Why the limit keeps a model from being asked.
pub(crate) struct Hold {
    pub(crate) spent: f64,
    pub(crate) limit: f64,
    pub(crate) currency: String,
    /// Absent if the limit has been reached.
    pub(crate) uncounted: Option<Uncounted>,
}

impl Hold {
    pub(crate) fn error(&self) -> Error {
        self.uncounted.as_ref().map_or_else(spend_limit, Uncounted::error)
    }

    /// Whether it also holds where nobody can be asked.
    pub(crate) fn is_strict(&self) -> bool {
        self.uncounted.as_ref().is_none_or(|uncounted| uncounted.is_strict)
    }
}

impl Spending {
    pub(crate) fn hold(&self, store: &Store, connection: &Connection) -> Result<Option<Hold>> {
        let Some(limit) = self.monthly_limit else { return Ok(None) };
        let (now, model) = (store.now(), connection.model.name());
        let month = now.date().first_of_month();
        let offer = Offer { model, tariff: &connection.tariff, is_local: connection.is_local };
        let outlook = self.outlook(offer, now.timestamp());
        if outlook == Cost::Counted(0.0) || self.waived == Some(month) {
            return Ok(None);
        }
        let spent = self.total(&store.usage().of(UsageOf::Month(month))?).cost;
        let currency = self.currency.clone();
        if spent >= limit {
            return Ok(Some(Hold { spent, limit, currency, uncounted: None }));
        }
        let priced_in = match outlook {
            _ if self.uncounted.get(&connection.model.id()) == Some(&month) => return Ok(None),
            Cost::Counted(_) => return Ok(None),
            Cost::Foreign(currency, _) => Some(currency),
            Cost::Unknown => None,
        };
        let uncounted =
            Some(Uncounted { model: model.to_owned(), priced_in, is_strict: self.is_strict });
        Ok(Some(Hold { spent, limit, currency, uncounted }))
    }
}

impl Uncounted {
    pub fn error(&self) -> Error {
        let model = &self.model;
        let (message, suggestion) = match self.priced_in {
            None => (
                text!(
                    "No price is set for {model}, so its cost cannot be counted towards your monthly limit.",
                    "尚未设置 {model} 的价格，因此它的费用无法计入每月上限。"
                ),
                text!("Enter its price in Settings > Usage.", "请在“设置 > 用量”中填写它的价格。"),
            ),
            Some(_) => (
                text!(
                    "{model} is priced in another currency, so its cost cannot be counted towards your monthly limit.",
                    "{model} 以另一种货币计价，因此它的费用无法计入每月上限。"
                ),
                text!(
                    "Enter an exchange rate in Settings > Usage.",
                    "请在“设置 > 用量”中填写汇率。"
                ),
            ),
        };
        Error::new(Code::SpendLimit, message, suggestion)
    }
}

fn spend_limit() -> Error {
    Error::new(
        Code::SpendLimit,
        text!("You have reached your monthly spending limit.", "本月支出已达到上限。"),
        text!(
            "Raise the limit in Settings, or use a local model.",
            "请在设置中提高上限，或改用本地模型。"
        ),
    )
}
