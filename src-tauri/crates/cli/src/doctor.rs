//! `factotum doctor`: what works, what does not, and what to do about it.

use assistant::{Finding, Health};
use base::{Error, Result, Text, text};

use crate::output::Output;

pub(crate) async fn run(output: &mut Output, seconds: u16) -> Result<()> {
    let findings;
    (findings, output.language) = assistant::doctor(seconds).await;
    for finding in &findings {
        output.record(finding, || describe(finding));
    }
    match findings.iter().filter(|finding| finding.state == Health::Broken).count() {
        0 => {
            output.say(&text!("\nNo problems found.", "\n没有发现问题。"));
            Ok(())
        }
        broken => {
            output.words("\n");
            Err(Error::new(
                "unhealthy",
                text!("Checks that failed: {broken}.", "有 {broken} 项检查未通过。"),
                text!(
                    "Follow the advice under each one, then run the checks again.",
                    "请按各项的建议处理后重新检查。"
                ),
            ))
        }
    }
}

fn describe(Finding { state, title, message, suggestion, .. }: &Finding) -> Text {
    const INDENT: &str = "\n        ";
    let label = match state {
        Health::Ok => text!("ok      ", "正常    "),
        Health::Notice => text!("notice  ", "提示    "),
        Health::Broken => text!("BROKEN  ", "故障    "),
    };
    let finding =
        text!("{label}{title}: {message}", "{label}{title}：{message}", label, title, message);
    Text::join([&finding].into_iter().chain(suggestion), "\n", "\n")
        .map(|lines| lines.replace('\n', INDENT))
}
