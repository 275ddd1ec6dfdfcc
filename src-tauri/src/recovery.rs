//! What the user is shown when the app cannot start: the way back to a backup, or else why not.

use std::{process, thread};

use assistant::{Actor, Options, Recovery};
use base::{Code, Error, Language, Result, Text, text};
use tauri::AppHandle;
use tauri_plugin_dialog::{DialogExt, MessageDialogButtons, MessageDialogKind};

pub(crate) fn refuse_to_start(app: &AppHandle, error: Error) {
    tracing::error!(code = &*error.code, "could not start");
    eprintln!("{}", words(&error).get(Language::of_system()));
    let app = app.clone();
    // Checking a backup takes a moment, and a dialog cannot be waited for on the main thread.
    thread::spawn(move || {
        match recover(&app, error) {
            Ok(true) => return app.request_restart(),
            Ok(false) => {}
            Err(error) => drop(ask(&app, &words(&error), None)),
        }
        process::exit(1)
    });
}

/// Whether the user agreed. If not, nothing has been touched.
fn recover(app: &AppHandle, error: Error) -> Result<bool> {
    let Options { home, clock, .. } = Options::from_environment(Actor::Window)?;
    let now = clock.now();
    let Some(recovery) = Recovery::after(&error, home, now.timestamp()) else { return Err(error) };
    let trouble = match error.code {
        Code::DatabaseMissing => text!("Factotum's database is missing.", "数据库已丢失。"),
        _ => text!(
            "Factotum's database is damaged. A copy of the damaged file will be kept.",
            "数据库已损坏。Factotum 会保留一份损坏文件的副本。"
        ),
    };
    let Some(backup) = recovery.offer()? else {
        let question = text!(
            "{trouble}\n\nThere is no usable backup. Start with an empty database? If you \
             exported your data earlier, you can then import it in Settings > Data.",
            "{trouble}\n\n没有可用的备份。要从空数据库开始吗？如果你之前导出过数据，之后可在“设置 > 数据”中导入。",
            trouble
        );
        let agreed = ask(app, &question, Some(text!("Start empty", "从空白开始")));
        return Ok(agreed.then(|| recovery.start_afresh()).transpose()?.is_some());
    };
    let time = backup.time_in(now.time_zone());
    let question = text!(
        "{trouble}\n\nThe latest usable backup is from {time}. Restore it? Changes you made \
         after that time won't be included.",
        "{trouble}\n\n最近一个可用的备份创建于 {time}。要恢复吗？备份中不包含此后所做的更改。",
        trouble
    );
    let agreed = ask(app, &question, Some(text!("Restore", "恢复")));
    Ok(agreed.then(|| recovery.restore(Some(&backup.name))).transpose()?.is_some())
}

fn words(Error { message, suggestion, .. }: &Error) -> Text {
    Text::join([message, suggestion], "\n\n", "\n\n")
}

/// In the system's language, since the user's choice of one is in the database.
fn ask(app: &AppHandle, words: &Text, agree: Option<Text>) -> bool {
    let say = |text: &Text| text.get(Language::of_system()).to_owned();
    let quit = say(&text!("Quit", "退出"));
    let buttons = match agree {
        Some(agree) => MessageDialogButtons::OkCancelCustom(say(&agree), quit),
        None => MessageDialogButtons::OkCustom(quit),
    };
    let title = say(&text!("Factotum cannot start", "Factotum 无法启动"));
    let dialog = app.dialog().message(say(words)).title(title).kind(MessageDialogKind::Error);
    dialog.buttons(buttons).blocking_show()
}
