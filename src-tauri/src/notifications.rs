//! Desktop notifications: reminders, with Done and Snooze, routines' results, and questions that wait.

use std::thread;

use assistant::{Ask, Assistant, Destination, Event, Question, TaskEdit, TaskId};
use base::{Status, Text, text};
use notify_rust::{Notification, NotificationResponse, Timeout};

use crate::logged;

const SNOOZE_MINUTES: u16 = 10;

/// The name that notification servers give to a click on the notification itself.
const OPEN: &str = "default";
const DONE: &str = "done";
const SNOOZE: &str = "snooze";

/// The wait for an answer may outlast the app, so it has a thread that nothing joins.
pub(crate) fn remind(assistant: &Assistant, task: TaskId, title: String, body: Text) {
    let assistant = assistant.clone();
    thread::spawn(move || {
        let language = assistant.settings().language();
        let snooze = text!("Snooze {SNOOZE_MINUTES} minutes", "{SNOOZE_MINUTES} 分钟后提醒");
        let mut reminder = notification(&title, body.get(language));
        reminder
            .timeout(Timeout::Never)
            .action(DONE, text!("Done", "完成").get(language))
            .action(SNOOZE, snooze.get(language));
        if cfg!(target_os = "linux") {
            reminder.action(OPEN, text!("Open", "打开").get(language));
        }
        match logged(reminder.show()) {
            Some(shown) => {
                let act = |response: &NotificationResponse| act(&assistant, task, response);
                logged(shown.wait_for_response(act));
            }
            // With no notification server, the window is the only way left to remind.
            None => assistant.events().emit(Event::Reveal { task }),
        }
    });
}

/// It is answered in the window, where all of it can be read.
pub(crate) fn announce(assistant: &Assistant, question: Question) {
    let body = match &question.ask {
        Ask::Approval { tool, .. } => text!("{tool} needs your approval.", "{tool} 需要你的批准。"),
        Ask::Form { source, .. } | Ask::Link { source, .. } => {
            text!("{source} has a question.", "{source} 有问题要问你。")
        }
        Ask::Confirm { workflow, .. } => {
            text!("{workflow} needs your confirmation.", "{workflow} 需要你的确认。")
        }
        Ask::Choice { question, .. } => question.clone(),
        Ask::Spend { .. } => {
            text!("This month's spending limit is reached.", "已达到本月的支出上限。")
        }
    };
    let assistant = assistant.clone();
    thread::spawn(move || {
        let mut routines = assistant.routines().list().into_iter().flatten();
        let asking =
            routines.find(|it| it.last.as_ref().is_some_and(|run| run.chat == question.chat));
        let title = match asking.map(|routine| routine.draft.name) {
            Some(name) => text!("“{name}” is waiting for you", "“{name}”正在等你回复"),
            None => text!("Factotum is waiting for you", "Factotum 正在等你回复"),
        };
        let Some(shown) = logged(openable(&assistant, &title, &body).show()) else { return };
        let open = opener(&assistant, Destination::Chat(question.chat));
        // Elsewhere, a notification cannot be taken back.
        #[cfg(not(target_os = "linux"))]
        logged(shown.wait_for_response(open));
        #[cfg(target_os = "linux")]
        tauri::async_runtime::block_on(async {
            tokio::select! {
                () = shown.wait_for_action_async(open) => {}
                () = answered(&assistant, question.id) => shown.close_async().await,
            }
        });
    });
}

pub(crate) fn report(assistant: &Assistant, name: String, body: Text, destination: Destination) {
    let assistant = assistant.clone();
    thread::spawn(move || {
        if let Some(shown) = logged(openable(&assistant, &Text::verbatim(name), &body).show()) {
            logged(shown.wait_for_response(opener(&assistant, destination)));
        }
    });
}

#[cfg(target_os = "linux")]
async fn answered(assistant: &Assistant, question: u32) {
    let mut events = assistant.subscribe();
    while assistant
        .chats()
        .questions()
        .is_ok_and(|waiting| waiting.iter().any(|one| one.id == question))
    {
        events.recv().await.ok();
    }
}

fn openable(assistant: &Assistant, title: &Text, body: &Text) -> Notification {
    let language = assistant.settings().language();
    let mut openable = notification(title.get(language), body.get(language));
    openable.action(OPEN, text!("Open", "打开").get(language));
    openable
}

fn opener(assistant: &Assistant, destination: Destination) -> impl FnOnce(&NotificationResponse) {
    move |response| {
        if matches!(response, NotificationResponse::Default) {
            assistant.events().emit(Event::Show { destination });
        }
    }
}

fn act(assistant: &Assistant, task: TaskId, response: &NotificationResponse) {
    let outcome = match response {
        NotificationResponse::Action(action) if action == DONE => {
            assistant.tasks().edit_tasks(vec![task], TaskEdit::status(Status::Done), None).map(drop)
        }
        NotificationResponse::Action(action) if action == SNOOZE => {
            assistant.tasks().snooze(task, SNOOZE_MINUTES)
        }
        NotificationResponse::Default => return assistant.events().emit(Event::Reveal { task }),
        _ => return,
    };
    if let Err(error) = outcome {
        let error = error.plain(assistant.settings().language());
        logged(notification(error.message, error.suggestion).show());
    }
}

fn notification(title: &str, body: &str) -> Notification {
    let mut notification = Notification::new();
    notification.appname("Factotum").icon("factotum").summary(title).body(&literal(body));
    notification
}

/// Most Linux notification servers read the body, though not the title, as markup.
fn literal(body: &str) -> String {
    #[cfg(target_os = "linux")]
    if notify_rust::get_capabilities().is_ok_and(|all| all.iter().any(|one| one == "body-markup")) {
        return body.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    }
    body.to_owned()
}
