//! The evaluation, with scripted models. These tests are of the instrument, and score no model.

mod command_line;
mod grading;
mod isolation;
mod own;
mod reading;
mod runs;
mod suites;

use base::Result;
use eval::{CaseResult, EvaluationRequest, Score};
use factotum_tests::{door::Door, provider::Script};
use serde_json::{Value, json};

const DENTIST: &str = "
id: dentist
messages: [dentist tomorrow at 3pm]
expect:
  added: [{ title: dentist, due: 2027-03-11T15:00 }]
";

fn add(title: &str, due: &str) -> Script {
    Script::call("add_task", json!({ "title": title, "due": due }))
}

fn done() -> Script {
    Script::text("Done!")
}

/// A request for the cases in `yaml`.
fn suite(door: &Door, yaml: &str) -> EvaluationRequest {
    let path = door.scratch("cases.yaml");
    std::fs::write(&path, yaml).expect("a file");
    EvaluationRequest { suite: Some(path.display().to_string()), ..EvaluationRequest::default() }
}

async fn attempt(door: &Door, request: EvaluationRequest) -> Result<(Score, Vec<CaseResult>)> {
    let mut cases = Vec::new();
    let run = door.core.evaluations.evaluate(request, |case| cases.push(case.clone())).await?;
    Ok((run.scorecard.score, cases))
}

/// Runs `yaml` on a model that gives these replies, and then only says "Done!".
async fn score(
    door: &Door,
    yaml: &str,
    replies: impl IntoIterator<Item = Script>,
) -> (Score, Vec<CaseResult>) {
    door.script(replies);
    door.model.always(|_| done());
    attempt(door, suite(door, yaml)).await.expect("the run to end")
}

fn reasons(case: &CaseResult) -> Vec<&str> {
    case.reasons.iter().map(|reason| reason.en.as_str()).collect()
}

async fn list(door: &Door, command: &str) -> Vec<Value> {
    serde_json::from_value(door.call(command, json!({})).await).expect("a list")
}
