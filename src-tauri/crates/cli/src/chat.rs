//! Talking to the assistant from a terminal or a pipe.

use std::{
    collections::BTreeMap,
    io::{self, IsTerminal},
    path::PathBuf,
};

use assistant::{
    Answer, Ask, Assistant, ChatId, Event, Focus, Memory, Preview, Question, Turn, TurnEvent,
    TurnState, Upload,
};
use base::{Error, Result, Text, text};
use rustyline::{DefaultEditor, error::ReadlineError};
use serde_json::json;
use tokio::sync::broadcast::error::RecvError;

use crate::{arguments::Session, input, output::Output, tasks::describe_change};

pub(crate) async fn ask(
    assistant: &Assistant,
    output: &mut Output,
    text: &str,
    attach: Vec<PathBuf>,
    session: &Session,
) -> Result<()> {
    let files =
        attach.into_iter().map(|path| assistant.read_upload(path)).collect::<Result<_>>()?;
    let mut talk = Talk { files, ..Talk::new(assistant, output, session)? };
    for message in input::inputs(text) {
        talk.take_turn(message?).await;
    }
    Ok(())
}

pub(crate) async fn converse(
    assistant: &Assistant,
    output: &mut Output,
    session: &Session,
) -> Result<()> {
    let messages = if io::stdin().is_terminal() { typed_lines()? } else { input::inputs("-") };
    let mut talk = Talk::new(assistant, output, session)?;
    for message in messages {
        match message?.trim() {
            "" => {}
            word if ["exit", "quit"].contains(&word.to_lowercase().as_str()) => break,
            message => talk.take_turn(message.to_owned()).await,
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

struct Talk<'a> {
    assistant: &'a Assistant,
    output: &'a mut Output,
    chat: Option<ChatId>,
    /// They go with the next message.
    files: Vec<Upload>,
    yes: bool,
    mid_line: bool,
}

impl<'a> Talk<'a> {
    fn new(assistant: &'a Assistant, output: &'a mut Output, session: &Session) -> Result<Self> {
        let chat = session.chat.as_deref().map(|name| assistant.named_chat(name)).transpose()?;
        Ok(Self { assistant, output, chat, files: Vec::new(), yes: session.yes, mid_line: false })
    }

    async fn take_turn(&mut self, message: String) {
        if let Err(error) = self.follow(message).await.and_then(|turn| self.conclude(&turn)) {
            self.output.fail(&error);
        }
        self.output.show();
    }

    /// Shows a turn as it runs. Ctrl+C stops it.
    async fn follow(&mut self, message: String) -> Result<Turn> {
        self.assistant.settle().await?;
        let mut events = self.assistant.subscribe();
        let files = std::mem::take(&mut self.files);
        let Turn { id, chat, .. } =
            self.assistant.send_files(self.chat, message, files, Focus::default(), None)?;
        self.chat = Some(chat);
        loop {
            let event = tokio::select! {
                event = events.recv() => event,
                Ok(()) = tokio::signal::ctrl_c() => {
                    self.assistant.stop(chat).await?;
                    continue;
                }
            };
            match event {
                // A sub-agent's steps are its own; its questions come as this turn's.
                Ok(Event::Turn { turn, .. }) if turn != id => {}
                Ok(Event::Turn { event: TurnEvent::Ended, .. }) | Err(RecvError::Closed) => break,
                Ok(Event::Turn { event, .. }) => self.show(event)?,
                Ok(_) | Err(RecvError::Lagged(_)) => {}
            }
        }
        self.end_line();
        self.assistant.turn(id)
    }

    fn show(&mut self, event: TurnEvent) -> Result<()> {
        if self.output.json {
            self.output.json_line(&event);
        }
        match event {
            TurnEvent::Text { text } => {
                self.output.words(&text);
                self.mid_line = !text.ends_with('\n');
            }
            TurnEvent::ToolResult { outcome, .. } => {
                self.end_line();
                let Text { en, zh } = outcome.line;
                self.output.say(&text!("· {en}", "· {zh}"));
            }
            TurnEvent::Question { question } => {
                self.end_line();
                let answer = self.decide(&question);
                self.assistant.answer(question.id, answer)?;
            }
            _ => {}
        }
        self.output.show();
        Ok(())
    }

    fn decide(&mut self, question: &Question) -> Answer {
        let (tool, source, arguments, preview, every_time) = match &question.ask {
            Ask::Spend { .. } => return Answer::Deny,
            Ask::Approval { tool, source, arguments, preview, every_time, .. } => {
                (tool, source, arguments, preview, *every_time)
            }
            Ask::Form { source, message, .. } | Ask::Link { source, message, .. } => {
                self.output.warn(&text!(
                    "{source} asks: {message} This can be answered only in the window.",
                    "{source} 询问：{message} 只能在窗口中回答。"
                ));
                return Answer::Deny;
            }
        };
        if self.yes {
            return Answer::Once;
        }
        let tool = source.as_ref().map_or(tool.clone(), |source| format!("{source}: {tool}"));
        self.output.warn(&preview.as_ref().map_or_else(
            || text!("{tool} would be given {arguments:#}", "{tool} 的参数为 {arguments:#}"),
            describe_preview,
        ));
        if !io::stdin().is_terminal() {
            self.output.warn(&text!(
                "{tool} needs approval; --yes gives it.",
                "{tool} 需要批准；可使用 --yes。"
            ));
            return Answer::Deny;
        }
        let Text { en, zh } =
            if every_time { Text::default() } else { text!("[a]lways, ", "[a] 总是，") };
        self.output
            .warn(&text!("Run {tool}? [y]es, {en}[N]o", "是否运行 {tool}？[y] 是，{zh}[N] 否"));
        let mut line = String::new();
        io::stdin().read_line(&mut line).ok();
        match line.trim().to_lowercase().as_str() {
            "y" | "yes" => Answer::Once,
            "a" | "always" if !every_time => Answer::Always,
            _ => Answer::Deny,
        }
    }

    fn conclude(&mut self, turn: &Turn) -> Result<()> {
        let changes = self.assistant.changes(turn.receipt.batch)?;
        for Text { en, zh } in changes.iter().map(describe_change) {
            self.output.say(&text!("  ✓ {en}", "  ✓ {zh}"));
        }
        let outside: Vec<_> = turn
            .calls()
            .filter_map(|call| call.outcome.as_ref())
            .filter(|outcome| outcome.irreversible)
            .collect();
        for Text { en, zh } in outside.iter().map(|outcome| &outcome.line) {
            self.output.say(&text!("  ↗ {en} (cannot be undone)", "  ↗ {zh}（无法撤销）"));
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
        if changes.is_empty() && outside.is_empty() {
            self.output.say(&text!("  Nothing changed.", "  没有任何更改。"));
        }
        let memories = self.assistant.turn_memories(turn.id)?;
        for Memory { id, text, replaces, .. } in &memories.proposed {
            let old = replaces.as_ref().map(|old| &old.text);
            let Text { en, zh } =
                old.map(|old| text!(" in place of “{old}”", "并替换“{old}”")).unwrap_or_default();
            self.output.say(&text!(
                "  Remember “{text}”{en}? To say yes: factotum memory approve {id}",
                "  要记住“{text}”{zh}吗？同意请运行：factotum memory approve {id}"
            ));
        }
        for Memory { id, text, .. } in &memories.to_forget {
            self.output.say(&text!(
                "  Forget “{text}”? To say yes: factotum memory forget {id}",
                "  要忘记“{text}”吗？同意请运行：factotum memory forget {id}"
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
                "chat": turn.chat,
                "memories": memories,
            }));
        }
        Ok(())
    }

    fn end_line(&mut self) {
        if std::mem::take(&mut self.mid_line) {
            self.output.words("\n");
        }
    }
}

fn describe_preview(preview: &Preview) -> Text {
    match preview {
        Preview::File { path, diff, new: true } => {
            text!("Create {path}:\n{diff}", "创建 {path}：\n{diff}")
        }
        Preview::File { path, diff, .. } => {
            text!("Change {path}:\n{diff}", "修改 {path}：\n{diff}")
        }
        Preview::Page { url, from: None } => text!("Fetch {url}", "获取 {url}"),
        Preview::Page { url, from: Some(from) } => {
            text!("{from} redirects to {url}", "{from} 跳转到了 {url}")
        }
        Preview::Shell { command, confined: false, .. } => text!(
            "$ {command}\nThere is no sandbox here: it can do all that you can.",
            "$ {command}\n此处没有沙箱：它拥有你的全部权限。"
        ),
        Preview::Shell { command, network, writable, .. } => {
            let folders: String = writable.iter().map(|folder| format!("\n  {folder}")).collect();
            let Text { en, zh } = if *network {
                text!("with", "可以联网")
            } else {
                text!("without", "不能联网")
            };
            text!(
                "$ {command}\nIt runs in a sandbox, {en} the network, and can change:\n  the workspace{folders}",
                "$ {command}\n它在沙箱中运行，{zh}，可以修改：\n  工作区{folders}"
            )
        }
    }
}
