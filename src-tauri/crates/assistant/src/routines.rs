//! Commands on routines, and their share of the scheduler's round.

use std::sync::Arc;

use agent::{Destination, Event, Focus, Runner};
use base::{Error, Result, Text, shorten, text};
use store::{
    Begun, Lease, Routine, RoutineDraft, RoutineId, Store, Timing, Turn, TurnId, TurnState,
};
use tools::Slash;

use crate::{
    chats::{Chats, limits},
    commands::commands,
    events::Events,
    phone::Phone,
    providers::{Providers, Resolved},
    settings::Settings,
};

const EXCERPT: usize = 200;

pub struct Routines {
    pub(crate) store: Arc<Store>,
    pub(crate) runner: Arc<Runner>,
    pub(crate) slash: Slash,
    pub(crate) events: Events,
    pub(crate) settings: Arc<Settings>,
    pub(crate) providers: Arc<Providers>,
    pub(crate) chats: Arc<Chats>,
    pub(crate) phone: Arc<Phone>,
}

#[commands]
impl Routines {
    #[command("routines")]
    #[reads(Tasks, Chats, Settings, Skills, Workflows, Routines)]
    pub fn list(&self) -> Result<Vec<Routine>> {
        let reviewed = |routine: Routine| Routine {
            problem: self.slash.problem(&routine.draft.message),
            ..routine
        };
        Ok(self.store.routines().list()?.into_iter().map(reviewed).collect())
    }

    /// Those that Factotum comes with and that the user has not taken up. Saving one turns it on.
    #[reads(Settings, Routines)]
    pub fn suggested_routines(&self) -> Result<Vec<RoutineDraft>> {
        let shipped = [
            (
                text!("Morning brief", "晨间简报"),
                "/workflow:morning-brief",
                text!("every weekday at 8am", "每个工作日早上八点"),
            ),
            (
                text!("Weekly review", "每周回顾"),
                "/skill:weekly-review",
                text!("every Friday at 4pm", "每周五下午四点"),
            ),
        ];
        let (taken, language) = (self.store.routines().list()?, self.settings.language());
        let taken = taken.iter().map(|it| self.slash.qualified(&it.draft.message));
        let taken: Vec<_> = taken.collect();
        let offer = |(name, command, schedule): (Text, &str, Text)| {
            let is_new = !taken.iter().any(|message| message.starts_with(command));
            is_new.then(|| RoutineDraft::new(name.get(language), command, schedule.get(language)))
        };
        Ok(shipped.into_iter().filter_map(offer).collect())
    }

    fn read_schedule(&self, words: String) -> Result<Timing> {
        Timing::read(&words, &self.settings.dates()?)
    }

    pub fn save_routine(&self, id: Option<RoutineId>, draft: RoutineDraft) -> Result<Routine> {
        // An unchanged message is not checked, so a routine whose skill is off can still be edited.
        let is_same = |old: &Routine| Some(old.id) == id && old.draft.message == draft.message;
        if !self.store.routines().list()?.iter().any(is_same) {
            self.slash.check(&draft.message)?;
        }
        let message = self.slash.qualified(&draft.message);
        self.store.routines().save(id, &RoutineDraft { message, ..draft }, &self.settings.dates()?)
    }

    pub fn enable_routine(&self, id: RoutineId, enabled: bool) -> Result<()> {
        self.store.routines().enable(id, enabled)
    }

    /// Runs it now, whether it is on or off. Its schedule does not move.
    pub fn run_routine(&self, id: RoutineId) -> Result<Turn> {
        let (routine, begun) = self.store.routines().begin_run(id, &self.usual_model())?;
        self.start(&routine, begun)
    }

    /// Stops its run too.
    pub async fn delete_routine(&self, id: RoutineId) -> Result<()> {
        let last = self.list()?.into_iter().find(|routine| routine.id == id).and_then(|it| it.last);
        self.store.routines().delete(id)?;
        match last.filter(|run| run.state == TurnState::Running) {
            Some(run) => self.chats.stop(run.chat).await,
            None => Ok(()),
        }
    }
}

impl Routines {
    /// Tells of the runs that have ended, and starts those that are due.
    pub(crate) fn keep_time(&self) -> Result<()> {
        self.store.routines().end_dead_runs()?;
        for (name, _, turn) in self.store.routines().open_runs(false)? {
            self.tell_of(name, &self.store.turns().get(turn)?)?;
        }
        for (routine, begun) in self.store.routines().take_due(|| self.usual_model())? {
            match begun {
                Some(begun) => drop(self.start(&routine, begun)?),
                None => self.tell_if_held_up(routine),
            }
        }
        Ok(())
    }

    /// Stops every turn. A routine's run is marked as failed, since the user did not choose to stop it.
    pub(crate) async fn stop_to_quit(&self) -> Result<()> {
        let under_way = self.store.routines().open_runs(true);
        self.runner.stop(None).await;
        under_way?.into_iter().try_for_each(|(_, _, turn)| self.mark_cut_off(turn))
    }

    fn mark_cut_off(&self, turn: TurnId) -> Result<()> {
        if self.store.turns().get(turn)?.state != TurnState::Stopped {
            return Ok(());
        }
        self.store.turns().end(turn, TurnState::Failed, Some(&Lease::lost()))?;
        self.store.routines().reopen_run(turn)
    }

    /// Blank if no model is set up. A run that needs one then fails, and the user is told.
    fn usual_model(&self) -> String {
        self.providers.resolve(None).map(Resolved::into_name).unwrap_or_default()
    }

    fn start(&self, routine: &Routine, Begun { lease, turn }: Begun) -> Result<Turn> {
        self.chats.start(lease, turn, Focus::default(), Some(limits(routine)))
    }

    fn tell_of(&self, name: String, turn: &Turn) -> Result<()> {
        let answer = turn.closing_words().filter(|_| turn.state == TurnState::Done).map(str::trim);
        let Some(report) = self.store.routines().close_run(turn.id, answer)? else { return Ok(()) };
        let body = match (&turn.error, answer) {
            (Some(Error { message, .. }), _) => {
                text!("This routine didn't finish. {message}", "未能完成。{message}", message)
            }
            (None, Some(answer)) => Text::verbatim(excerpt(answer)),
            (None, None) if turn.state == TurnState::Stopped => return Ok(()),
            (None, None) => {
                text!("This routine finished with nothing to report.", "已完成，没有要报告的内容。")
            }
        };
        let destination = report.map_or(Destination::Chat(turn.chat), Destination::Report);
        let told = self.phone.tell_of_routine(&name, &body);
        self.events.emit(Event::Routine { name, body, failed: turn.error.is_some(), destination });
        told
    }

    /// Tells the user when a routine is skipped because its last run still waits for an answer.
    fn tell_if_held_up(&self, routine: Routine) {
        let is_asking = |chat| self.runner.questions().iter().any(|question| question.chat == chat);
        if let Some(run) = routine.last.filter(|run| is_asking(run.chat)) {
            self.events.emit(Event::Routine {
                name: routine.draft.name,
                body: text!(
                    "Skipped this time, because the previous run is still waiting for your \
                     answer.",
                    "本次已跳过：上一次运行仍在等你回复。"
                ),
                failed: true,
                destination: Destination::Chat(run.chat),
            });
        }
    }
}

/// The start of some Markdown, as one plain line.
fn excerpt(markdown: &str) -> String {
    shorten(&documents::plain_lines(markdown).join(" · "), EXCERPT)
}
