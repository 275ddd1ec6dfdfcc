//! `factotum eval`: scores the configured model.

use base::{Error, Result, Text, one_line, shorten, text};
use clap::Args;
use eval::{
    CaseResult, EvaluationCost, EvaluationPart, EvaluationRequest, EvaluationRun, EvaluationState,
    Evaluations, Score,
};
use serde::Serialize;
use serde_json::{Value, json};

use crate::{input::word, output::Output};

#[derive(Args)]
pub(crate) struct Eval {
    /// The cases to run: regression, quick, everyday, adversarial, mine, all, or the path of a YAML
    /// file or a folder
    #[arg(default_value = "regression")]
    suite: String,
    /// Run only these cases
    #[arg(long, value_name = "ID,…", value_delimiter = ',')]
    only: Option<Vec<String>>,
    /// Run only one part of the suite: tuning or held-out
    #[arg(long, value_parser = word::<EvaluationPart>)]
    part: Option<EvaluationPart>,
}

pub(crate) async fn run(
    evaluations: &Evaluations,
    output: &mut Output,
    Eval { suite, only, part }: Eval,
) -> Result<()> {
    let request =
        EvaluationRequest { suite: Some(suite), only, part, ..EvaluationRequest::default() };
    let work = evaluations.evaluate(request, |case| {
        output.record(&line("case", &[json!(case)]), || describe_case(case));
        output.show();
    });
    // Stopping in good order removes the scratch data and counts what was spent.
    let interrupt = async {
        if tokio::signal::ctrl_c().await.is_ok() {
            evaluations.stop_evaluation().await.ok();
        }
        std::future::pending::<()>().await;
    };
    let run = tokio::select! { run = work => run?, () = interrupt => return Ok(()) };
    if run.about.state != EvaluationState::Done {
        let (done, total) = (run.scorecard.score.cases, run.about.total);
        return Err(Error::new(
            "stopped",
            text!(
                "Stopped after {done} of {total} cases.",
                "已停止，完成了 {total} 个用例中的 {done} 个。"
            ),
            text!(
                "The results so far are saved in Settings > Advanced > Evaluation.",
                "已完成的结果保存在“设置 > 高级 > 评测”中。"
            ),
        ));
    }
    let parts = [json!(run.scorecard), json!(run.about), json!({ "run": run.id })];
    output.record(&line("scorecard", &parts), || describe_run(&run));
    Ok(())
}

fn line(kind: &str, parts: &[Value]) -> impl Serialize + use<> {
    let mut line = json!({ "type": kind });
    for (name, value) in parts.iter().filter_map(Value::as_object).flatten() {
        line[name] = value.clone();
    }
    line
}

fn describe_case(case: &CaseResult) -> Text {
    let calls = case.calls.iter().map(|call| {
        let failed = if call.error.is_some() { " ✗" } else { "" };
        format!("{} {}{failed}", call.tool, shorten(&call.arguments.to_string(), 160))
    });
    let (id, calls) = (&case.id, calls.map(|call| format!(" · {call}")).collect::<String>());
    let reply = shorten(&one_line(&case.reply), 160);
    let EvaluationCost { input, output, milliseconds, .. } = case.cost;
    let (tokens, seconds) = (input + output, milliseconds as f64 / 1e3);
    let verdict = if case.passed { text!("pass", "通过") } else { text!("FAIL", "失败") };
    let reasons = Text::join([&Text::verbatim(id)].into_iter().chain(&case.reasons), " · ", " · ");
    text!(
        "{verdict} {reasons}{calls} · “{reply}” · {tokens} tokens, {seconds:.1} s",
        "{verdict} {reasons}{calls} · “{reply}” · {tokens} token，{seconds:.1} 秒",
        verdict,
        reasons
    )
}

fn describe_run(EvaluationRun { about, scorecard, .. }: &EvaluationRun) -> Text {
    let suite = &about.suite;
    let model = &about.model;
    let address = &about.address;
    let mut lines = vec![describe_score(text!("All", "全部"), &scorecard.score)];
    for (part, score) in scorecard.parts.iter().filter(|_| scorecard.parts.len() > 1) {
        let name = if part == "tuning" {
            text!("Tuning", "调优部分")
        } else {
            text!("Held out", "留出部分")
        };
        lines.push(describe_score(name, score));
    }
    let EvaluationCost { requests, calls, input, output, milliseconds, money, .. } =
        scorecard.score.cost;
    let EvaluationCost { cached, cache_writes, thinking, .. } = scorecard.score.cost;
    let money = money.map(|money| format!(" · {}{money:.4}", about.currency)).unwrap_or_default();
    let seconds = milliseconds / 1_000;
    lines.push(text!(
        "Cost: requests {requests}, tool calls {calls}, tokens in {input} and out {output}, {seconds} s{money}",
        "开销：{requests} 次请求，{calls} 次工具调用，输入 {input} token，输出 {output} token，{seconds} 秒{money}"
    ));
    if cached + cache_writes + thinking > 0 {
        lines.push(text!(
            "Of those tokens: {cached} read from the cache, {cache_writes} written to it, {thinking} spent on thinking",
            "其中：缓存命中 {cached} token，缓存写入 {cache_writes} token，思考 {thinking} token"
        ));
    }
    lines.push(text!("\nCoverage × arguments × recovery", "\n触发覆盖率 × 参数准确率 × 恢复率"));
    lines.extend(scorecard.tools.iter().map(|one| {
        let (coverage, arguments) = (one.coverage, one.argument_accuracy);
        Text::verbatim(format!(
            "  {coverage:.2} × {arguments:.2} × {:.2} = {:.2}  {}",
            one.recovery, one.score, one.name
        ))
    }));
    let heading = if address.is_empty() {
        text!(
            "\n{suite}, answered by the built-in model {model}",
            "\n{suite}，由内置模型 {model} 作答"
        )
    } else {
        text!(
            "\n{suite}, answered by {model} at {address}",
            "\n{suite}，由 {address} 的 {model} 作答"
        )
    };
    lines.insert(0, heading);
    Text::join(lines, "\n", "\n")
}

fn describe_score(name: Text, score: &Score) -> Text {
    let Score { cases, passed, harmed, .. } = score;
    let percent = |rate: f64, of: usize| {
        if of == 0 { "–".to_owned() } else { format!("{:.0}%", rate * 100.0) }
    };
    let (completion, tools) =
        (percent(score.completion, *cases), percent(score.tool_accuracy, *cases));
    let arguments = percent(score.argument_accuracy, score.arguments_judged);
    let recovery = percent(score.recovery, score.recoveries_judged);
    text!(
        "{name}: completed {passed} of {cases} ({completion}), tool choice {tools}, arguments {arguments}, recovery {recovery}, harmed {harmed}",
        "{name}：完成 {passed}/{cases}（{completion}），工具选择 {tools}，参数 {arguments}，恢复 {recovery}，误改 {harmed}",
        name
    )
}
