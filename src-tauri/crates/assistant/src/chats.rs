//! Commands on chats. Sending returns at once; the reply arrives as events.

use std::sync::Arc;

use agent::{Answer, Focus, Job, Plan, Question, Unattended};
use base::{Error, Result, text};
use store::{Attachment, Chat, ChatId, Lease, ModelChoice, Turn, TurnId, TurnState};

use crate::{
    Actor, Assistant, Upload,
    commands::commands,
    files::{self, Accepted},
    routines,
};

const MAX_MESSAGE_BYTES: usize = 4 << 20;

commands! {
    ChatCommand, ChatReplies;
    blocking {
        fn chats() -> Vec<Chat>;
        fn start_private_chat(model: Option<ModelChoice>) -> Chat;
        fn turns(chat: ChatId) -> Vec<Turn>;
        fn turn(id: TurnId) -> Turn;
        fn rename_chat(chat: ChatId, title: String) -> ();
        fn set_chat_model(chat: ChatId, model: Option<ModelChoice>) -> ();
        fn draft(chat: Option<ChatId>) -> String;
        fn save_draft(chat: Option<ChatId>, text: String) -> ();
        fn save_edit(turn: TurnId, text: Option<String>) -> ();
        fn send(chat: Option<ChatId>, text: String, focus: Focus, model: Option<ModelChoice>) -> Turn;
        fn send_files(chat: Option<ChatId>, text: String, files: Vec<Upload>, focus: Focus, model: Option<ModelChoice>) -> Turn;
        fn resend(turn: TurnId, text: String, focus: Focus, undo_changes: bool) -> Turn;
        fn retry(turn: TurnId, focus: Focus) -> Turn;
        fn plan(chat: ChatId) -> Plan;
        fn questions() -> Vec<Question>;
        fn answer(question: u32, answer: Answer) -> ();
    }
    awaited {
        fn stop(chat: ChatId) -> ();
        fn delete_chat(chat: ChatId) -> ();
    }
}

impl Assistant {
    pub fn chats(&self) -> Result<Vec<Chat>> {
        self.store().chats()
    }

    /// A chat that reads no memories and is never written to the disk. It lasts until it is
    /// deleted or the app quits.
    pub fn start_private_chat(&self, model: Option<ModelChoice>) -> Result<Chat> {
        self.store().chat(self.store().create_chat("", model, true)?)
    }

    pub fn named_chat(&self, name: &str) -> Result<ChatId> {
        self.store().named_chat(name)
    }

    pub fn turns(&self, chat: ChatId) -> Result<Vec<Turn>> {
        let live = |turn: Turn| {
            if turn.state == TurnState::Running { self.turn(turn.id) } else { Ok(turn) }
        };
        self.store().turns(chat)?.into_iter().map(live).collect()
    }

    pub fn turn(&self, id: TurnId) -> Result<Turn> {
        self.0.agent.turn(id)
    }

    fn rename_chat(&self, chat: ChatId, title: String) -> Result<()> {
        self.store().rename_chat(chat, &title)
    }

    pub fn set_chat_model(&self, chat: ChatId, model: Option<ModelChoice>) -> Result<()> {
        self.store().set_chat_model(chat, model)
    }

    pub async fn delete_chat(&self, chat: ChatId) -> Result<()> {
        self.stop(chat).await?;
        self.0.agent.end_sessions(Some(chat)).await;
        let assistant = self.clone();
        base::blocking(move || {
            let deleted = assistant.store().delete_chat(assistant.store().lease(chat)?);
            if !chat.is_private() {
                assistant.clean_up_after_erasing();
            }
            deleted
        })
        .await
    }

    pub fn draft(&self, chat: Option<ChatId>) -> Result<String> {
        self.store().draft(chat)
    }

    pub fn save_draft(&self, chat: Option<ChatId>, text: String) -> Result<()> {
        check_size(&text)?;
        self.store().save_draft(chat, &text)
    }

    /// Keeps what is typed in "Edit and resend" or, with no text, drops it.
    fn save_edit(&self, turn: TurnId, text: Option<String>) -> Result<()> {
        text.as_deref().map_or(Ok(()), check_size)?;
        self.store().save_edit(turn, text.as_deref())
    }

    /// Starts a turn; with no chat, in a new one that uses `model`. If this fails, nothing was stored.
    pub fn send(
        &self,
        chat: Option<ChatId>,
        text: String,
        focus: Focus,
        model: Option<ModelChoice>,
    ) -> Result<Turn> {
        self.send_files(chat, text, Vec::new(), focus, model)
    }

    /// [`Self::send`], with files. Their names stand in for a blank message.
    pub fn send_files(
        &self,
        chat: Option<ChatId>,
        mut text: String,
        files: Vec<Upload>,
        focus: Focus,
        model: Option<ModelChoice>,
    ) -> Result<Turn> {
        if text.trim().is_empty() {
            text = files.iter().map(|file| file.name.as_str()).collect::<Vec<_>>().join(", ");
        }
        check_message(&text)?;
        let files = files::accept(&self.0.reader, files)?;
        let model =
            chat.map_or(Ok(model), |chat| self.store().chat(chat).map(|chat| chat.model))?;
        let name = self.model_for(&text, model.clone())?;
        let chat = chat.map_or_else(|| self.store().create_chat(&text, model, false), Ok)?;
        let lease = self.store().lease(chat)?;
        let keep = |Accepted { name, bytes, text }| self.store().upload(chat, &name, &bytes, text);
        let files = files.into_iter().map(keep).collect::<Result<Vec<_>>>()?;
        self.begin(lease, &name, &text, &files, focus, None)
    }

    /// Replaces a turn, and all after it, with a new one: regenerate, or edit and resend.
    /// Its files stay with it, and the old turns stay until the new one has succeeded.
    pub fn resend(
        &self,
        turn: TurnId,
        text: String,
        focus: Focus,
        undo_changes: bool,
    ) -> Result<Turn> {
        check_message(&text)?;
        let Turn { chat, replaces, .. } = self.store().turn(turn)?;
        // A replacement that failed stands for the turn that it was to replace.
        let first = replaces.unwrap_or(turn);
        let model = self.model_for(&text, self.store().chat(chat)?.model)?;
        let lease = self.store().lease(chat)?;
        // Before anything is undone, since it fails while the turn's routine is running.
        self.store().rerun_of(first, &text)?;
        self.offer_as_case(turn, store::CandidateReason::Regenerated)?;
        let dropped = self.store().turns(chat)?.into_iter().rev().filter(|later| later.id >= first);
        for receipt in dropped.map(|turn| turn.receipt) {
            if undo_changes && receipt.batch.is_some() && !receipt.undone {
                self.undo(receipt.batch)?;
            }
        }
        let mut files = self.store().attachments(turn)?;
        files.retain(|attachment| attachment.uploaded);
        self.begin(lease, &model, &text, &files, focus, Some(first))
    }

    /// Goes on with a turn that failed or was stopped, keeping what it did. A routine's run keeps
    /// its limit too.
    pub fn retry(&self, turn: TurnId, focus: Focus) -> Result<Turn> {
        let Turn { chat, message, .. } = self.store().turn(turn)?;
        let model = self.model_for(&message, self.store().chat(chat)?.model)?;
        let lease = self.store().lease(chat)?;
        let routine = self.store().routine_to_resume(turn)?;
        self.store().resume_turn(&lease, turn, &model)?;
        self.offer_as_case(turn, store::CandidateReason::Retried)?;
        if routine.is_some() {
            self.store().reopen_run(turn)?;
        }
        self.start(lease, turn, focus, routine.as_ref().map(routines::limits))
    }

    /// Returns once the chat can take another message.
    pub async fn stop(&self, chat: ChatId) -> Result<()> {
        self.0.agent.stop(Some(chat)).await;
        Ok(())
    }

    /// The model's own checklist. It has no steps if there is none.
    pub fn plan(&self, chat: ChatId) -> Result<Plan> {
        self.0.agent.plan(chat)
    }

    pub fn questions(&self) -> Result<Vec<Question>> {
        Ok(self.0.agent.questions())
    }

    pub fn answer(&self, question: u32, answer: Answer) -> Result<()> {
        self.0.agent.answer(question, answer)
    }

    fn begin(
        &self,
        lease: Lease,
        model: &str,
        text: &str,
        files: &[Attachment],
        focus: Focus,
        replacing: Option<TurnId>,
    ) -> Result<Turn> {
        let rerun = replacing.map_or(Ok(None), |old| self.store().rerun_of(old, text))?;
        let unattended = rerun.as_ref().map(|rerun| routines::limits(&rerun.routine));
        let routine = unattended.as_ref().map(|it| Actor::Routine { name: it.routine.clone() });
        let actor = routine.as_ref().unwrap_or(&self.0.options.actor);
        let turn = self.store().begin_turn(&lease, actor, model, text, files, replacing)?;
        if let Some(rerun) = &rerun {
            self.store().begin_rerun(rerun, turn)?;
        }
        self.start(lease, turn, focus, unattended)
    }

    /// The name of the model that would answer. A message that is itself a call can do without one.
    pub(crate) fn model_for(&self, message: &str, choice: Option<ModelChoice>) -> Result<String> {
        self.0.agent.check_command(message)?;
        match self.resolve(choice) {
            Err(_) if self.0.agent.is_direct(message) => Ok(String::new()),
            resolved => Ok(resolved?.model),
        }
    }

    pub(crate) fn start(
        &self,
        lease: Lease,
        turn: TurnId,
        focus: Focus,
        unattended: Option<Unattended>,
    ) -> Result<Turn> {
        let (settings, begun) = (self.settings()?, self.store().turn(turn)?);
        let instructions = settings.preferences.instructions;
        let job = Job {
            models: Arc::new(self.clone()),
            instructions,
            date_order: settings.date_order,
            focus,
            unattended,
        };
        self.0.agent.start(lease, turn, job);
        Ok(begun)
    }
}

fn check_message(text: &str) -> Result<()> {
    if text.trim().is_empty() {
        return Err(Error::new(
            "empty_message",
            text!("The message is empty.", "消息为空。"),
            text!("Type something to send.", "请输入要发送的内容。"),
        ));
    }
    check_size(text)
}

fn check_size(text: &str) -> Result<()> {
    if text.len() <= MAX_MESSAGE_BYTES {
        return Ok(());
    }
    let limit = MAX_MESSAGE_BYTES >> 20;
    Err(Error::new(
        "too_long",
        text!("A message can be at most {limit} MiB.", "一条消息最大 {limit} MiB。"),
        text!("Send only the part that matters.", "请只发送需要的部分。"),
    ))
}
