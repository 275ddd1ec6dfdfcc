//! Commands that show what went to a model and what it cost, and that set the limits on both.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use agent::{Account, ContextSettings, OwnPrice, Spending, Totals};
use base::{Error, Result, text};
use serde::Serialize;
use store::{ChatId, MessageId, Passage, Store, TurnId, UsageOf, UsageRow};
use ts_rs::TS;
use when::When;

use crate::{commands::commands, options::check_window};

/// How much of a long result a window is given; saving it has no limit.
const SHOWN_CHARACTERS: usize = 500_000;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Inspection {
    /// In order. Empty once they are too old to be kept.
    pub requests: Vec<Sent>,
    pub turn: Totals,
    pub chat: Totals,
    pub currency: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Sent {
    pub account: Account,
    /// Exactly the JSON that the provider received, indented.
    pub body: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub(crate) struct MonthOfUse {
    pub total: Totals,
    /// By ISO day; only days with some use.
    pub days: BTreeMap<String, Totals>,
    pub models: BTreeMap<String, Totals>,
    /// By chat id. The chat may be gone; the empty id is for private chats and use outside any.
    pub chats: BTreeMap<String, Totals>,
}

pub struct Inspector {
    pub(crate) store: Arc<Store>,
}

#[commands]
impl Inspector {
    #[reads(Settings, Usage)]
    pub fn inspect(&self, turn: TurnId) -> Result<Inspection> {
        let (store, spending) = (&self.store, self.spending()?);
        let requests = store.requests().of_turn(turn)?.into_iter();
        Ok(Inspection {
            requests: requests
                .map(|(account, body)| Sent { account, body: format!("{body:#}") })
                .collect(),
            turn: spending.total(&store.usage().of(UsageOf::Turn(turn))?),
            chat: spending.total(&store.usage().of(UsageOf::Chat(store.turns().get(turn)?.chat))?),
            currency: spending.currency,
        })
    }

    /// An offloaded result or message. It ends in an ellipsis if there is more to save.
    #[reads(Chats)]
    fn whole_result(&self, chat: ChatId, handle: MessageId) -> Result<String> {
        Ok(base::shorten(&self.whole(chat, handle)?, SHOWN_CHARACTERS))
    }

    fn save_whole_result(&self, chat: ChatId, handle: MessageId, path: String) -> Result<()> {
        base::write_file(Path::new(&path), self.whole(chat, handle)?)
    }

    /// In a passage, » begins the user's words and « the assistant's.
    #[reads(Chats)]
    pub fn search_chats(&self, query: String) -> Result<Vec<Passage>> {
        self.store.chats().search(&query, 30)
    }

    /// The month that `day` is in.
    #[reads(Settings, Usage)]
    fn month_of_use(&self, day: When) -> Result<MonthOfUse> {
        let (rows, spending) =
            (self.store.usage().of(UsageOf::Month(day.date()))?, self.spending()?);
        let by = |key: fn(&UsageRow) -> String| {
            let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
            for row in &rows {
                groups.entry(key(row)).or_default().push(row);
            }
            groups.into_iter().map(|(key, rows)| (key, spending.total(rows))).collect()
        };
        Ok(MonthOfUse {
            total: spending.total(&rows),
            days: by(|row| row.day.to_string()),
            models: by(|row| row.model.clone()),
            chats: by(|row| row.chat.map(String::from).unwrap_or_default()),
        })
    }

    #[reads(Settings)]
    fn spending(&self) -> Result<Spending> {
        self.store.settings().get()
    }

    fn set_spending(&self, spending: Spending) -> Result<()> {
        check_amounts(&spending)?;
        self.store.settings().update(|stored: &mut Spending| {
            let old = std::mem::replace(stored, spending);
            // A new limit is meant to hold, even in a month when the old one was waived.
            (stored.waived, stored.uncounted, stored.is_strict) =
                if old.monthly_limit == stored.monthly_limit {
                    (old.waived, old.uncounted, old.is_strict)
                } else {
                    (None, BTreeMap::new(), true)
                };
            // A rate that was given for one currency says nothing of another.
            if old.currency != stored.currency && old.rates == stored.rates {
                stored.rates.clear();
            }
        })
    }

    #[reads(Settings)]
    fn context_settings(&self) -> Result<ContextSettings> {
        self.store.settings().get()
    }

    fn set_context_settings(&self, settings: ContextSettings) -> Result<()> {
        check_window(Some(settings.cap))?;
        self.store.settings().update(|stored| *stored = settings)
    }
}

impl Inspector {
    fn whole(&self, chat: ChatId, handle: MessageId) -> Result<String> {
        let stored = self.store.turns().message(chat, handle)?.ok_or_else(|| {
            Error::new(
                "not_found",
                text!("That result no longer exists.", "该结果已不存在。"),
                text!(
                    "The message it belonged to was replaced or deleted.",
                    "它所属的消息已被替换或删除。"
                ),
            )
        })?;
        self.store.turns().whole_text(chat, stored)
    }
}

fn check_amounts(spending: &Spending) -> Result<()> {
    let at_sellers = spending.prices_at.values().flat_map(BTreeMap::values);
    let prices =
        spending.prices.values().chain(at_sellers).flat_map(|OwnPrice { price, .. }| {
            [Some(price.input), price.cached, price.cache_write, Some(price.output)]
        });
    if prices.chain([spending.monthly_limit]).flatten().any(|amount| amount < 0.0) {
        return Err(Error::new(
            "bad_amount",
            text!("A price or a limit cannot be negative.", "价格和上限不能为负数。"),
            text!("Enter zero or more.", "请输入不小于零的数。"),
        ));
    }
    if spending.rates.values().any(|rate| *rate <= 0.0) {
        return Err(Error::new(
            "bad_amount",
            text!("An exchange rate must be more than zero.", "汇率必须大于零。"),
            text!("Enter the rate, or leave it empty.", "请填写正确的汇率，或将其留空。"),
        ));
    }
    Ok(())
}
