//! The routines. Only the app runs them.

use assistant::{Assistant, Routine, TurnState, When};
use base::{Result, Text, text};
use clap::Subcommand;

use crate::output::Output;

#[derive(Subcommand)]
pub(crate) enum Verb {
    /// List the routines, with their next and last runs
    List,
}

pub(crate) fn run(assistant: &Assistant, output: &mut Output, Verb::List: Verb) -> Result<()> {
    let routines = assistant.routines().list()?;
    if routines.is_empty() {
        output.say(&text!(
            "There are no routines. Ask for one in a chat, or open Routines in the app.",
            "还没有例行事务。可以在对话中提出，或打开应用中的“例行事务”。"
        ));
    }
    for routine in &routines {
        output.record(routine, || describe(routine));
    }
    Ok(())
}

fn describe(Routine { draft, enabled, timing, last, problem, .. }: &Routine) -> Text {
    let next = match timing.next.map(When::spelt) {
        Some(next) => text!("next {next}", "下次 {next}"),
        None if *enabled => text!("ended", "已结束"),
        None => text!("off", "已关闭"),
    };
    let last = match last.as_ref().map(|run| (run.state, &run.error)) {
        None => text!("not run yet", "尚未运行"),
        Some((TurnState::Running, _)) => text!("running", "正在运行"),
        Some((TurnState::Done, _)) => text!("the last run finished", "上次运行已完成"),
        Some((TurnState::Stopped, None)) => text!("the last run was stopped", "上次运行已停止"),
        Some((TurnState::Stopped | TurnState::Failed, _)) => {
            text!("the last run did not finish", "上次运行未完成")
        }
    };
    let problem = problem.as_ref().map_or_else(Text::default, |problem| {
        let cause = &problem.message;
        text!("\n  This routine can't run. {cause}", "\n  此例行事务无法运行。{cause}", cause)
    });
    let (name, words) = (&draft.name, &timing.words);
    text!(
        "{name}: {words}; {next}; {last}{problem}",
        "{name}：{words}；{next}；{last}{problem}",
        words,
        next,
        last,
        problem
    )
}
