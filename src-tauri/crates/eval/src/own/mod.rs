//! The suite `mine`: turns that went badly are drafted as cases, for the user to correct and accept.

mod drafting;

use std::sync::Arc;

use assistant::{commands::commands, settings::Settings};
use base::{Error, Result, shorten, text};
use extensions::skills::Skills;
use serde::Serialize;
use store::{CandidateReason, CaseCandidate, CaseId, ChatId, Store, TurnId};
use ts_rs::TS;

use self::drafting::DRAFTED_CHARACTERS;
use crate::cases::{Case, reading::read_cases};

#[derive(Clone, Debug, Serialize, TS)]
pub(crate) struct OwnCase {
    pub id: CaseId,
    /// The `id` in its text.
    pub name: String,
    pub text: String,
    /// Why it cannot be read, as can happen when forgetting has taken words out of it.
    pub problem: Option<Error>,
}

impl OwnCase {
    fn new(id: CaseId, text: String) -> Self {
        let case = read(Some(id), &text);
        let name = case.as_ref().map_or_else(|_| format!("#{id}"), |case| case.id.clone());
        Self { id, name, text, problem: case.err() }
    }
}

pub(crate) fn read(id: Option<CaseId>, text: &str) -> Result<Case> {
    let name = id.map_or("mine".to_owned(), |id| format!("mine #{id}"));
    let cases = <[Case; 1]>::try_from(read_cases(&name, text)?);
    cases.map(|[case]| case).map_err(|_| {
        Error::new(
            "bad_case",
            text!("The text must contain exactly one case.", "内容必须恰好是一个用例。"),
            text!("Save each case separately.", "请逐个保存用例。"),
        )
    })
}

pub struct OwnCases {
    pub(crate) store: Arc<Store>,
    pub(crate) settings: Arc<Settings>,
    pub(crate) skills: Arc<Skills>,
}

#[commands]
impl OwnCases {
    /// Marking a reply offers it as a case.
    fn mark_bad(&self, turn: TurnId, bad: bool) -> Result<()> {
        if self.store.turns().get(turn)?.chat.is_private() {
            return Err(Error::new(
                "private_chat",
                text!("Nothing from a private chat is kept.", "私密对话的内容不会被保存。"),
                text!(
                    "Ask again in a chat that isn't private, and mark that reply instead.",
                    "请在普通对话中再问一次，然后标记那条回复。"
                ),
            ));
        }
        if bad {
            self.offer_as_case(turn, CandidateReason::MarkedBad)
        } else {
            self.store.cases().unmark_bad(turn)
        }
    }

    #[reads(Evaluation)]
    pub fn bad_turns(&self, chat: ChatId) -> Result<Vec<TurnId>> {
        self.store.cases().bad_turns(chat)
    }

    /// Newest first.
    #[reads(Tasks, Chats, Evaluation)]
    fn case_candidates(&self) -> Result<Vec<CaseCandidate>> {
        for (turn, reason) in self.store.cases().troubled_turns()? {
            self.offer_as_case(turn, reason)?;
        }
        self.store.cases().candidates()
    }

    /// `text` is the draft as the user corrected it.
    fn accept_candidate(&self, turn: TurnId, text: String) -> Result<OwnCase> {
        self.check_own(None, &text)?;
        Ok(OwnCase::new(self.store.cases().accept(turn, &text)?, text))
    }

    fn dismiss_candidate(&self, turn: TurnId) -> Result<()> {
        self.store.cases().dismiss(turn)
    }

    #[command("own_cases")]
    #[reads(Evaluation)]
    fn list(&self) -> Result<Vec<OwnCase>> {
        Ok(self
            .store
            .cases()
            .list()?
            .into_iter()
            .map(|(id, text)| OwnCase::new(id, text))
            .collect())
    }

    fn save_case(&self, id: Option<CaseId>, text: String) -> Result<OwnCase> {
        self.check_own(id, &text)?;
        Ok(OwnCase::new(self.store.cases().save(id, &text)?, text))
    }

    fn delete_case(&self, id: CaseId) -> Result<()> {
        self.store.cases().delete(id)
    }
}

impl OwnCases {
    /// Drafts the turn as it is now, so it must be called before the turn is replaced or goes on.
    pub(crate) fn offer_as_case(&self, turn: TurnId, reason: CandidateReason) -> Result<()> {
        let turn = self.store.turns().get(turn)?;
        // Forgetting leaves only a mark where the message was.
        if turn.chat.is_private() || !turn.message.contains(char::is_alphanumeric) {
            return Ok(());
        }
        let (message, draft) =
            (shorten(&turn.message, DRAFTED_CHARACTERS), self.draft_case(&turn)?);
        self.store.cases().offer(&CaseCandidate {
            turn: turn.id,
            chat: turn.chat,
            reason,
            message,
            draft,
        })
    }

    fn check_own(&self, id: Option<CaseId>, text: &str) -> Result<()> {
        let case = read(id, text)?;
        if self.list()?.iter().any(|other| Some(other.id) != id && other.name == case.id) {
            return Err(case.mistake(text!(
                "another of your cases has the same id",
                "你的另一个用例已使用这个 id"
            )));
        }
        Ok(())
    }
}
