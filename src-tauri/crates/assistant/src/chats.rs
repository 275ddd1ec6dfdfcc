//! Commands on chats. Sending returns at once; the reply arrives as events.

use std::sync::{Arc, OnceLock};

use agent::{Answer, Focus, Job, Models, Question, Runner, Unattended};
use base::{Error, Result, text};
use sandbox::Worker;
use store::{
    Actor, Attachment, Chat, ChatId, Lease, ModelChoice, Routine, Store, Turn, TurnId, TurnState,
};
use tools::{Plan, Slash, add_cards};

use crate::{
    commands::commands,
    files::{self, Accepted, Upload},
    forgetting::Forgetting,
    providers::Providers,
    servers::Servers,
    settings::Settings,
};

const MAX_MESSAGE_BYTES: usize = 4 << 20;

/// How the user asked for a turn a second time.
#[derive(Clone, Copy)]
pub enum SecondTry {
    Retried,
    Replaced,
}

type Listener = Box<dyn Fn(TurnId, SecondTry) -> Result<()> + Send + Sync>;

pub struct Chats {
    pub(crate) store: Arc<Store>,
    pub(crate) runner: Arc<Runner>,
    pub(crate) slash: Slash,
    pub(crate) settings: Arc<Settings>,
    pub(crate) providers: Arc<Providers>,
    pub(crate) servers: Arc<Servers>,
    pub(crate) forgetting: Arc<Forgetting>,
    /// Where documents are parsed.
    pub(crate) reader: Worker,
    pub(crate) actor: Actor,
    pub(crate) on_second_try: OnceLock<Listener>,
}

#[commands]
impl Chats {
    #[command("chats")]
    #[reads(Chats)]
    pub fn list(&self) -> Result<Vec<Chat>> {
        self.store.chats().list()
    }

    /// A chat that reads no memories and is never written to the disk. It lasts until it is
    /// deleted or the app quits.
    pub fn start_private_chat(&self, model: Option<ModelChoice>) -> Result<Chat> {
        self.store.chats().get(self.store.chats().create("", model, true)?)
    }

    #[reads(Tasks, Chats)]
    pub fn turns(&self, chat: ChatId) -> Result<Vec<Turn>> {
        let live = |turn: Turn| {
            if turn.state == TurnState::Running { self.turn(turn.id) } else { Ok(self.shown(turn)) }
        };
        self.store.turns().of_chat(chat)?.into_iter().map(live).collect()
    }

    #[reads(Chats)]
    pub fn turn(&self, id: TurnId) -> Result<Turn> {
        self.runner.turn(id).map(|turn| self.shown(turn))
    }

    fn rename_chat(&self, chat: ChatId, title: String) -> Result<()> {
        self.store.chats().rename(chat, &title)
    }

    pub fn set_chat_model(&self, chat: ChatId, model: Option<ModelChoice>) -> Result<()> {
        self.store.chats().set_model(chat, model)?;
        self.providers.keep_with_built_in(chat)
    }

    pub async fn delete_chat(&self, chat: ChatId) -> Result<()> {
        self.stop(chat).await?;
        self.runner.end_sessions(Some(chat)).await;
        let deleted = self.store.forgetting().delete_chat(self.store.turns().lease(chat)?);
        if !chat.is_private() {
            self.forgetting.clean_up();
        }
        deleted
    }

    pub fn draft(&self, chat: Option<ChatId>) -> Result<String> {
        self.store.drafts().text(chat)
    }

    pub fn save_draft(&self, chat: Option<ChatId>, text: String) -> Result<()> {
        check_size(&text)?;
        self.store.drafts().save_text(chat, &text)
    }

    /// Keeps what is typed in "Edit and resend" or, with no text, drops it.
    fn save_edit(&self, turn: TurnId, text: Option<String>) -> Result<()> {
        text.as_deref().map_or(Ok(()), check_size)?;
        self.store.turns().save_edit(turn, text.as_deref())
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
        let files = files::accept(&self.reader, files)?;
        let model = match chat {
            Some(chat) => self.store.chats().get(chat)?.model,
            None => model,
        };
        let name = self.model_for(&text, model.clone())?;
        let chat = chat.map_or_else(|| self.store.chats().create(&text, model, false), Ok)?;
        let lease = self.store.turns().lease(chat)?;
        let keep = |Accepted { name, bytes, text }| {
            self.store.workspaces().upload(chat, &name, &bytes, text)
        };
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
        let Turn { chat, replaces, .. } = self.store.turns().get(turn)?;
        // A replacement that failed stands for the turn that it was to replace.
        let first = replaces.unwrap_or(turn);
        let model = self.model_for(&text, self.store.chats().get(chat)?.model)?;
        let lease = self.store.turns().lease(chat)?;
        // This fails while the turn's routine is running, so it is checked before anything is undone.
        self.store.routines().rerun_of(first, &text)?;
        self.tell_listener(turn, SecondTry::Replaced)?;
        let dropped =
            self.store.turns().of_chat(chat)?.into_iter().rev().filter(|later| later.id >= first);
        for receipt in dropped.map(|turn| turn.receipt) {
            if undo_changes && receipt.batch.is_some() && !receipt.undone {
                self.store.journal().undo(receipt.batch)?;
            }
        }
        let mut files = self.store.turns().attachments(turn)?;
        files.retain(|attachment| attachment.uploaded);
        self.begin(lease, &model, &text, &files, focus, Some(first))
    }

    /// Goes on with a turn that failed or was stopped, keeping what it did. A routine's run keeps
    /// its limit too.
    pub fn retry(&self, turn: TurnId, focus: Focus) -> Result<Turn> {
        let Turn { chat, message, .. } = self.store.turns().get(turn)?;
        let model = self.model_for(&message, self.store.chats().get(chat)?.model)?;
        let lease = self.store.turns().lease(chat)?;
        let routine = self.store.routines().to_resume(turn)?;
        self.store.turns().resume(&lease, turn, &model)?;
        self.tell_listener(turn, SecondTry::Retried)?;
        if routine.is_some() {
            self.store.routines().reopen_run(turn)?;
        }
        self.start(lease, turn, focus, routine.as_ref().map(limits))
    }

    /// Returns once the chat can take another message.
    pub async fn stop(&self, chat: ChatId) -> Result<()> {
        self.runner.stop(Some(chat)).await;
        Ok(())
    }

    /// The model's own checklist. It has no steps if there is none.
    #[reads(Chats)]
    pub fn plan(&self, chat: ChatId) -> Result<Plan> {
        Plan::of(&self.store, chat)
    }

    #[reads(Chats)]
    pub fn questions(&self) -> Result<Vec<Question>> {
        Ok(self.runner.questions())
    }

    pub fn answer(&self, question: u32, answer: Answer) -> Result<()> {
        self.runner.answer(question, answer)
    }
}

impl Chats {
    pub fn named_chat(&self, name: &str) -> Result<ChatId> {
        self.store.chats().named(name)
    }

    /// Starts a turn that `models` answers in place of the saved providers. The text is not checked.
    pub fn send_to(&self, models: Arc<dyn Models>, chat: ChatId, text: &str) -> Result<TurnId> {
        let lease = self.store.turns().lease(chat)?;
        let turn = self.store.turns().begin(&lease, &self.actor, "", text, &[], None)?;
        self.runner.start(lease, turn, Job { models, ..self.job(Focus::default(), None)? });
        Ok(turn)
    }

    /// `listener` is called while the turn is still as the first try left it. Only the first
    /// listener is kept.
    pub fn on_second_try(
        &self,
        listener: impl Fn(TurnId, SecondTry) -> Result<()> + Send + Sync + 'static,
    ) {
        self.on_second_try.set(Box::new(listener)).ok();
    }

    fn tell_listener(&self, turn: TurnId, how: SecondTry) -> Result<()> {
        self.on_second_try.get().map_or(Ok(()), |listener| listener(turn, how))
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
        let rerun = replacing.map_or(Ok(None), |old| self.store.routines().rerun_of(old, text))?;
        let unattended = rerun.as_ref().map(|rerun| limits(&rerun.routine));
        let actor = match &unattended {
            Some(limits) => &Actor::Routine { name: limits.routine.clone() },
            None => &self.actor,
        };
        let turn = self.store.turns().begin(&lease, actor, model, text, files, replacing)?;
        if let Some(rerun) = &rerun {
            self.store.routines().begin_rerun(rerun, turn)?;
        }
        self.start(lease, turn, focus, unattended)
    }

    /// The name of the model that would answer. A message that is itself a call can do without one.
    fn model_for(&self, message: &str, choice: Option<ModelChoice>) -> Result<String> {
        self.slash.check(message)?;
        match self.providers.resolve(choice) {
            Err(_) if self.slash.workflow(message).is_some() => Ok(String::new()),
            resolved => Ok(resolved?.into_name()),
        }
    }

    pub(crate) fn start(
        &self,
        lease: Lease,
        turn: TurnId,
        focus: Focus,
        unattended: Option<Unattended>,
    ) -> Result<Turn> {
        self.providers.keep_with_built_in(lease.chat())?;
        let (job, begun) = (self.job(focus, unattended)?, self.store.turns().get(turn)?);
        self.runner.start(lease, turn, job);
        Ok(self.shown(begun))
    }

    fn shown(&self, turn: Turn) -> Turn {
        let turn = add_cards(turn, &self.servers.mcp);
        let lacks_change = turn.state != TurnState::Running
            && !tools::made_a_change(&turn)
            && (turn.calls().any(tools::tried_a_change)
                || agent::expects_a_change(&self.store, &turn));
        Turn { lacks_change, ..turn }
    }

    pub(crate) fn job(&self, focus: Focus, unattended: Option<Unattended>) -> Result<Job> {
        let settings = self.settings.current()?;
        Ok(Job {
            models: self.providers.clone(),
            instructions: settings.preferences.instructions,
            dates: self.settings.dates()?,
            focus,
            unattended,
        })
    }
}

pub(crate) fn limits(Routine { draft, .. }: &Routine) -> Unattended {
    Unattended {
        routine: draft.name.clone(),
        max_tokens: draft.token_limit(),
        max_cost: draft.max_cost,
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
        text!("Shorten the message and send it again.", "请缩短消息后重新发送。"),
    ))
}
