//! Which cases a request comes to, and what they are likely to cost.

use std::path::Path;

use agent::{Cost, Offer, Spending};
use base::{Error, Result, shorten, text, tokens::estimate_tokens};
use serde::{Deserialize, Serialize};
use store::{CaseId, ModelChoice};
use ts_rs::TS;

use super::Evaluations;
use crate::{
    cases::{Case, suites},
    own,
};

/// About what a request holds besides the case's messages: the system prompt, tools and results.
const REQUEST_TOKENS: usize = 3_500;
const REPLY_TOKENS: u32 = 100;

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct EvaluationRequest {
    /// `quick`, `regression`, `adversarial`, `mine`, `all`, or the path of a file or folder. It is
    /// `all` if there is a `skill`, and otherwise `quick`, unless it is given.
    pub suite: Option<String>,
    /// The default model, unless it is given.
    pub model: Option<ModelChoice>,
    /// Ids of cases.
    pub only: Option<Vec<String>>,
    pub part: Option<EvaluationPart>,
    /// Runs only the cases that expect this skill, with this version of it.
    pub skill: Option<SkillUnderTest>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum EvaluationPart {
    Tuning,
    HeldOut,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct SkillUnderTest {
    /// As it is typed after `/`.
    pub name: String,
    /// The whole of `SKILL.md`.
    pub text: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct EvaluationEstimate {
    pub model: String,
    pub address: String,
    pub cases: usize,
    pub requests: i64,
    pub input: i64,
    pub output: i64,
    /// Absent if the model has no price in the user's currency.
    pub money: Option<f64>,
    pub currency: String,
}

pub(super) struct Chosen {
    pub(super) case: Case,
    /// The stored case that it was read from, if it is one of the user's.
    pub(super) own: Option<(CaseId, String)>,
}

impl EvaluationRequest {
    pub(super) fn suite(&self) -> &str {
        self.suite.as_deref().unwrap_or(if self.skill.is_some() { "all" } else { "quick" })
    }
}

impl Evaluations {
    pub(super) fn estimate(
        &self,
        request: &EvaluationRequest,
        cases: &[Chosen],
    ) -> Result<EvaluationEstimate> {
        let provider = self.providers.describe(request.model.clone())?;
        let url = url::Url::parse(provider.base_url.trim()).ok();
        let (mut requests, mut input) = (0, 0);
        for Chosen { case, .. } in cases {
            let rounds = case.messages().count() + case.reference().0.len() + case.faults.len();
            requests += rounds;
            input +=
                rounds * (REQUEST_TOKENS + case.messages().map(estimate_tokens).sum::<usize>());
        }
        let spending: Spending = self.store.settings().get()?;
        let offer =
            Offer { model: &provider.model, tariff: &provider.tariff, is_local: provider.is_local };
        // Some prices rise with a request's length, so one of the usual length is priced.
        let usual_input = u32::try_from(input / requests.max(1)).unwrap_or(u32::MAX);
        let now = self.store.now().timestamp();
        let money = match spending.estimate(offer, usual_input, REPLY_TOKENS, now) {
            Cost::Counted(each) => Some(each * requests as f64),
            Cost::Foreign(..) | Cost::Unknown => None,
        };
        Ok(EvaluationEstimate {
            model: provider.model,
            // Without a password or a query, which may hold a key.
            address: url
                .map(|url| url.origin().ascii_serialization() + url.path())
                .unwrap_or_default(),
            cases: cases.len(),
            requests: requests as i64,
            input: input as i64,
            output: requests as i64 * i64::from(REPLY_TOKENS),
            money,
            currency: spending.currency,
        })
    }

    pub(super) fn choose_cases(&self, request: &EvaluationRequest) -> Result<Vec<Chosen>> {
        let mut cases = self.suite(request.suite())?;
        if let Some(only) = &request.only {
            if let Some(id) = only.iter().find(|id| cases.iter().all(|one| one.case.id != **id)) {
                let id = shorten(id, 80);
                return Err(Error::new(
                    "no_cases",
                    text!(
                        "This suite has no case called “{id}”.",
                        "这个测试集中没有名为“{id}”的用例。"
                    ),
                    text!("Check the id and the suite.", "请检查用例 id 和测试集名称。"),
                ));
            }
            cases.retain(|one| only.contains(&one.case.id));
        }
        if let Some(part) = request.part {
            cases.retain(|one| one.case.held_out == (part == EvaluationPart::HeldOut));
        }
        if let Some(SkillUnderTest { name, text }) = &request.skill {
            cases.retain(|one| one.case.skill() == Some(name));
            for Chosen { case, .. } in &mut cases {
                case.skills.insert(name.clone(), text.clone());
            }
        }
        if cases.is_empty() {
            return Err(Error::new(
                "no_cases",
                text!("There are no matching cases to run.", "没有符合条件的用例可运行。"),
                text!(
                    "Add your own case in Settings > Advanced > Evaluation, or choose another suite.",
                    "请在“设置 > 高级 > 评测”中添加自己的用例，或选择其他测试集。"
                ),
            ));
        }
        Ok(cases)
    }

    fn suite(&self, name: &str) -> Result<Vec<Chosen>> {
        let cases = match name {
            "all" => {
                let suites =
                    suites::SHIPPED.into_iter().chain(["mine"]).map(|name| self.suite(name));
                return Ok(suites.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect());
            }
            "mine" => {
                let read = |(id, text): (CaseId, String)| {
                    Ok(Chosen { case: own::read(Some(id), &text)?, own: Some((id, text)) })
                };
                return self.store.cases().list()?.into_iter().map(read).collect();
            }
            _ => match suites::shipped(name) {
                Some(cases) => cases?,
                None if Path::new(name).exists() => suites::cases_at(Path::new(name))?,
                None => return Err(unknown_suite(&shorten(name, 200))),
            },
        };
        Ok(cases.into_iter().map(|case| Chosen { case, own: None }).collect())
    }
}

fn unknown_suite(name: &str) -> Error {
    Error::new(
        "unknown_suite",
        text!("There is no suite or file called {name}.", "没有名为 {name} 的测试集或文件。"),
        text!(
            "Use regression, quick, everyday, adversarial, mine, all, or the path of a YAML file \
             or a folder.",
            "请使用 regression、quick、everyday、adversarial、mine、all，或 YAML 文件、文件夹的路径。"
        ),
    )
}
