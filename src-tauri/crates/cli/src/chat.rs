//! Talking to the assistant from a terminal or a pipe.

use std::{
    collections::BTreeMap,
    io::{self, IsTerminal},
    path::PathBuf,
};

use assistant::{
    Assistant, ChatId, Event, Focus, Memory, ModelChoice, Outcome, StepState, Turn, TurnEvent,
    TurnId, TurnState, Upload,
};
use base::{Code, Error, Result, text};
use clap::Args;
use rustyline::{DefaultEditor, error::ReadlineError};
use serde_json::json;
use tokio::sync::broadcast::{self, error::RecvError};

use crate::{input, links::Unlinker, output::Output, questions, tasks::describe_change};

#[derive(Args)]
pub(crate) struct Session {
    /// Continue the chat with this name, or start it if it doesn't exist
    #[arg(long, value_name = "NAME")]
    chat: Option<String>,
    /// Go back to the assistant, if the chat was handed over to an agent
    #[arg(long, requires = "chat")]
    take_back: bool,
    /// The provider to use for the rest of the chat: a saved provider's name or model, or built-in
    #[arg(long, value_name = "NAME")]
    provider: Option<String>,
    /// Allow tools to run without asking for approval
    #[arg(long)]
    yes: bool,
}

pub(crate) async fn ask(
    assistant: &Assistant,
    output: &mut Output,
    text: &str,
    attach: Vec<PathBuf>,
    session: &Session,
) -> Result<()> {
    let mut files = Vec::new();
    for path in attach {
        let file = assistant.files().read_upload(path)?;
        for gap in assistant.files().check_upload(file.clone())? {
            output.warn(&crate::output::explained(&gap));
        }
        files.push(file);
    }
    let mut talk = Talk { files, ..Talk::new(assistant, output, session).await? };
    for message in input::inputs(text) {
        if let Some(message) = input::readable(message, talk.output)? {
            talk.take_turn(message).await;
        }
        if talk.was_stopped {
            break;
        }
    }
    Ok(())
}

pub(crate) async fn converse(
    assistant: &Assistant,
    output: &mut Output,
    session: &Session,
) -> Result<()> {
    let messages = if io::stdin().is_terminal() { typed_lines()? } else { input::inputs("-") };
    let mut talk = Talk::new(assistant, output, session).await?;
    for message in messages {
        match input::readable(message, talk.output)?.unwrap_or_default().trim() {
            "" => {}
            word if ["exit", "quit"].contains(&word.to_lowercase().as_str()) => break,
            message => {
                talk.take_turn(message.to_owned()).await;
                // Index while the user reads the reply, so that the next message does not wait.
                assistant.embedding().index_in_background();
            }
        }
    }
    Ok(())
}

fn typed_lines() -> Result<Box<dyn Iterator<Item = Result<String>>>> {
    let config = rustyline::Config::builder()
        .auto_add_history(true)
        .behavior(rustyline::Behavior::PreferTerm);
    let mut editor = DefaultEditor::with_config(config.build()).map_err(Error::internal)?;
    Ok(Box::new(std::iter::from_fn(move || match editor.readline("> ") {
        Err(ReadlineError::Eof) => None,
        // Ctrl+C drops the line, as in a shell.
        Err(ReadlineError::Interrupted) => Some(Ok(String::new())),
        line => Some(line.map_err(Error::internal)),
    })))
}

/// Each Ctrl+C. When nobody is listening it ends the program, as it would with no handler.
fn interrupts() -> broadcast::Sender<()> {
    const INTERRUPTED: i32 = 130;
    let sender = broadcast::Sender::new(8);
    let listeners = sender.clone();
    tokio::spawn(async move {
        while tokio::signal::ctrl_c().await.is_ok() {
            if listeners.send(()).is_err() {
                std::process::exit(INTERRUPTED);
            }
        }
    });
    sender
}

/// The core's next step names a control in the window.
fn for_the_terminal(mut error: Error) -> Error {
    if error.code == Code::ProviderRemoved {
        error.suggestion = text!(
            "Start a new chat, or add --provider NAME to continue with another provider, which \
             will receive this chat's history.",
            "请开始新的对话，或加上 --provider 名称，改用另一个服务商继续。该服务商将收到此对话的历史记录。"
        );
    }
    error
}

struct Talk<'a> {
    assistant: &'a Assistant,
    output: &'a mut Output,
    chat: Option<ChatId>,
    /// The model to use if the chat has not begun.
    model: Option<ModelChoice>,
    /// The files to send with the next message.
    files: Vec<Upload>,
    yes: bool,
    reply: Unlinker,
    mid_line: bool,
    interrupts: broadcast::Sender<()>,
    has_begun: bool,
    was_stopped: bool,
}

impl<'a> Talk<'a> {
    async fn new(
        assistant: &'a Assistant,
        output: &'a mut Output,
        session: &Session,
    ) -> Result<Self> {
        let model = session
            .provider
            .as_deref()
            .map(|name| assistant.providers().model_of(name))
            .transpose()?;
        let chat =
            session.chat.as_deref().map(|name| assistant.chats().named_chat(name)).transpose()?;
        if let Some(chat) = chat.filter(|_| model.is_some()) {
            assistant.chats().set_chat_model(chat, model.clone())?;
        }
        if let Some(chat) = chat.filter(|_| session.take_back) {
            assistant.agents().give_chat(chat, None).await?;
        }
        // The built-in model loads while the tools are indexed, or while the user types.
        let of_chat = chat.map(|chat| assistant.store().chats().get(chat)).transpose()?;
        assistant.providers().expect_message(of_chat.map_or(model.clone(), |chat| chat.model))?;
        Ok(Self {
            assistant,
            output,
            chat,
            model,
            files: Vec::new(),
            yes: session.yes,
            reply: Unlinker::default(),
            mid_line: false,
            interrupts: interrupts(),
            has_begun: false,
            was_stopped: false,
        })
    }

    async fn take_turn(&mut self, message: String) {
        if let Err(error) = self.follow(message).await.and_then(|turn| self.conclude(&turn)) {
            self.output.fail(&for_the_terminal(error));
        }
        self.output.show();
    }

    /// Shows a turn as it runs. Ctrl+C stops it.
    async fn follow(&mut self, message: String) -> Result<Turn> {
        if std::mem::replace(&mut self.has_begun, true) {
            self.assistant.settle_again().await?;
        } else {
            self.assistant.settle().await?;
        }
        let (mut events, mut interrupt) = (self.assistant.subscribe(), self.interrupts.subscribe());
        let files = std::mem::take(&mut self.files);
        let is_direct = self.assistant.workflows().is_direct(&message);
        let Turn { id, chat, .. } = self.assistant.chats().send_files(
            self.chat,
            message,
            files,
            Focus::default(),
            self.model.clone(),
        )?;
        self.chat = Some(chat);
        loop {
            let event = tokio::select! {
                event = events.recv() => event,
                Ok(()) = interrupt.recv() => {
                    self.was_stopped = true;
                    self.assistant.chats().stop(chat).await?;
                    continue;
                }
            };
            match event {
                // A sub-agent's steps are its own; its questions come as this turn's.
                Ok(Event::Turn { turn, .. }) if turn != id => {}
                Ok(Event::Turn { event: TurnEvent::Ended, .. }) | Err(RecvError::Closed) => break,
                // A direct call's result is shown as the reply or the failure, so it is not shown
                // here.
                Ok(Event::Turn { event: TurnEvent::ToolResult { .. }, .. })
                    if is_direct && !self.output.json => {}
                // Reading the answer blocks this loop, so meanwhile Ctrl+C ends the program
                // instead.
                Ok(Event::Turn { event: event @ TurnEvent::Question { .. }, .. }) => {
                    drop(interrupt);
                    self.show(id, event)?;
                    interrupt = self.interrupts.subscribe();
                }
                Ok(Event::Turn { event, .. }) => self.show(id, event)?,
                Ok(Event::Warning { text, .. }) => self.output.warn(&text),
                Ok(_) | Err(RecvError::Lagged(_)) => {}
            }
        }
        self.end_line();
        self.assistant.chats().turn(id)
    }

    fn show(&mut self, turn: TurnId, event: TurnEvent) -> Result<()> {
        if self.output.json {
            self.output.json_line(&event);
        }
        match event {
            TurnEvent::Text { text } => {
                self.output.words(&self.reply.push(&text));
                self.mid_line = !text.ends_with('\n');
            }
            TurnEvent::ToolResult { id, .. } if self.is_in_receipt(turn, &id)? => self.end_line(),
            TurnEvent::ToolResult { name, outcome, .. } => {
                self.end_line();
                // A failure that is worded for the model may name the tool as the wire does.
                let line = match self.assistant.servers().own_name(&name) {
                    Some(tool) => outcome.line.map(|line| line.replace(&name, &tool)),
                    None => outcome.line,
                };
                self.output.say(&text!("· {line}", "· {line}", line));
                for reason in outcome.unread {
                    self.output.say(&text!("  Skipped: {reason}", "  已跳过：{reason}", reason));
                }
            }
            TurnEvent::Question { question } => {
                self.end_line();
                let answer = questions::answer(self.output, &question, self.yes);
                self.assistant.chats().answer(question.id, answer)?;
            }
            _ => {}
        }
        self.output.show();
        Ok(())
    }

    /// Such a call needs no line of its own, since the receipt follows the reply.
    fn is_in_receipt(&self, turn: TurnId, call: &str) -> Result<bool> {
        let turn = self.assistant.chats().turn(turn)?;
        let newest = turn.calls().filter(|one| one.id == call && one.outcome.is_some()).last();
        Ok(newest.is_some_and(|one| one.in_receipt))
    }

    /// Stop leaves a workflow no time to say how far it got.
    fn show_cut_off_runs(&mut self, turn: &Turn) -> Result<()> {
        for step in
            self.assistant.workflows().workflow_runs(turn.id)?.iter().flat_map(|run| &run.steps)
        {
            let title = &step.title;
            self.output.say(&match step.state {
                StepState::Done => text!("  Done: {title}", "  已完成：{title}", title),
                StepState::Unknown => {
                    text!(
                        "  May or may not have happened: {title}",
                        "  不确定是否已生效：{title}",
                        title
                    )
                }
                StepState::Compensated => {
                    text!("  Done, then reversed: {title}", "  已完成，随后已撤回：{title}", title)
                }
                _ => text!("  Not done: {title}", "  未完成：{title}", title),
            });
        }
        Ok(())
    }

    fn conclude(&mut self, turn: &Turn) -> Result<()> {
        if turn.state == TurnState::Stopped && turn.error.is_none() {
            self.show_cut_off_runs(turn)?;
        }
        let changes = self.assistant.tasks().changes(turn.receipt.batch)?;
        let listed = changes.iter().filter(|change| !change.is_old_name(&changes));
        for change in listed.map(describe_change) {
            self.output.say(&text!("  ✓ {change}", "  ✓ {change}", change));
        }
        let outside: Vec<_> = turn
            .calls()
            .filter_map(|call| call.outcome.as_ref())
            .flat_map(Outcome::outside_actions)
            .collect();
        for line in outside.iter().map(|outcome| &outcome.line) {
            let line = line.map(|words| words.lines().next().unwrap_or_default().to_owned());
            self.output.say(&text!(
                "  ↗ {line} (cannot be undone)",
                "  ↗ {line}（无法撤销）",
                line
            ));
        }
        // A file that was written twice is listed once, as it ended up.
        let made = turn
            .calls()
            .filter_map(|call| call.outcome.as_ref())
            .flat_map(|outcome| &outcome.files);
        let files: BTreeMap<_, _> = made.map(|file| (&file.path, file)).collect();
        for path in files.keys().filter(|path| changes.iter().all(|change| change.id != ***path)) {
            self.output.say(&text!("  File: {path}", "  文件：{path}"));
        }
        let files: Vec<_> = files.into_values().collect();
        if let Some(error) = turn.error.as_ref().filter(|_| turn.state == TurnState::Failed) {
            self.output.fail_with(error, json!({ "changes": changes, "files": files }));
            return Ok(());
        }
        if turn.lacks_change {
            self.output.say(&text!("  Nothing changed.", "  没有任何更改。"));
        }
        let memories = self.assistant.memories().turn_memories(turn.id)?;
        for memory @ Memory { id, text, .. } in &memories.proposed {
            self.output.say(&text!(
                "  Remember “{text}”? To save it: factotum memory approve {id}",
                "  要记住“{text}”吗？同意请运行：factotum memory approve {id}"
            ));
            crate::memory::explain(self.output, memory);
        }
        for Memory { id, text, .. } in &memories.to_forget {
            self.output.say(&text!(
                "  Forget “{text}”? To confirm: factotum memory forget {id}",
                "  要忘记“{text}”吗？同意请运行：factotum memory forget {id}"
            ));
        }
        let agent = self.assistant.agents().holder(turn.chat)?;
        if let Some(agent) = &agent {
            self.output.say(&text!(
                "  You are talking to {agent}. Add --take-back to go back to the assistant.",
                "  你正在与 {agent} 对话。加上 --take-back 可切回助手。"
            ));
        }
        let mut text = turn.reply();
        if let Some(reason) = &turn.error {
            self.output.say(&reason.message);
            text =
                format!("{text}\n\n{}", reason.message.get(self.output.language)).trim().to_owned();
        }
        if self.output.json {
            self.output.json_line(&json!({
                "type": "done",
                "text": text,
                "changes": changes,
                "files": files,
                "state": turn.state,
                "reason": turn.error.as_ref().map(|reason| &reason.code),
                "agent": agent,
                "chat": turn.chat,
                "memories": memories,
            }));
        }
        Ok(())
    }

    fn end_line(&mut self) {
        self.output.words(&self.reply.finish());
        if std::mem::take(&mut self.mid_line) {
            self.output.words("\n");
        }
    }
}
