//! The checks of the tray and the shortcut. Only the app can reach the desktop, so it is asked.

use std::{io::ErrorKind, process::Stdio};

use base::{Error, Result, quote, shorten, text};
use store::Store;

use super::finding::{Verdict, notice};
use crate::{
    desktop::{LastAnswer, PortalAnswer, ShortcutTaken, app_program, quick_add_command},
    settings::Preferences,
};

/// Given this, the app opens nothing, and ends with 0 or with [`NO_TRAY_STATUS`].
pub const CHECK_TRAY_FLAG: &str = "--check-tray";
pub const NO_TRAY_STATUS: i32 = 3;

pub(super) async fn tray() -> Result<Verdict> {
    let mut app = tokio::process::Command::new(app_program());
    let asked = app.arg(CHECK_TRAY_FLAG).stdin(Stdio::null()).kill_on_drop(true).output().await;
    let cause = match asked {
        Ok(answer) if answer.status.success() => {
            return Ok(Verdict::Works(text!(
                "This desktop shows tray icons.",
                "当前桌面可以显示托盘图标。"
            )));
        }
        Ok(answer) if answer.status.code() == Some(NO_TRAY_STATUS) => return no_tray(),
        Ok(answer) => {
            format!("{} ({})", String::from_utf8_lossy(&answer.stderr).trim(), answer.status)
        }
        Err(cause) if cause.kind() == ErrorKind::NotFound => return no_app(),
        Err(cause) => cause.to_string(),
    };
    let cause = quote(shorten(&cause, 400));
    Err(Error::new(
        "app_broken",
        text!("The app cannot run: {cause}", "应用无法运行：{cause}", cause),
        text!(
            "Reinstall Factotum and the libraries it needs.",
            "请重新安装 Factotum 及其所需的库。"
        ),
    ))
}

fn no_tray() -> Result<Verdict> {
    notice(
        "no_tray",
        text!("No tray was found on this desktop.", "当前桌面没有系统托盘。"),
        text!(
            "On GNOME, turn on the AppIndicator extension. Without a tray, you can reopen the \
             window from your app launcher.",
            "在 GNOME 上请启用 AppIndicator 扩展；也可以从应用启动器再次打开窗口。"
        ),
    )
}

fn no_app() -> Result<Verdict> {
    notice(
        "no_app",
        text!("Only the command-line tool is installed.", "只安装了命令行工具。"),
        text!(
            "To use the app and get reminders, put factotum-desktop in the same folder as \
             factotum, or on your PATH.",
            "如需使用应用窗口和提醒，请将 factotum-desktop 放在 factotum 所在的文件夹中，或加入 PATH。"
        ),
    )
}

pub(super) fn shortcut(store: &Store) -> Result<Verdict> {
    let wanted = store.settings().get::<Preferences>()?.shortcut;
    let (last, command) = (store.settings().get::<LastAnswer>()?, quick_add_command()?);
    if let Some(answer) = last.answer.filter(|_| last.wanted == wanted) {
        return portal(answer, &command);
    }
    let keys =
        wanted.replace("CommandOrControl", if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" });
    match store.settings().get()? {
        _ if keys.is_empty() => notice(
            "no_shortcut",
            text!("The shortcut is turned off.", "快捷键已关闭。"),
            text!("Choose a shortcut in Settings.", "请在设置中选择快捷键。"),
        ),
        ShortcutTaken(Some(true)) => {
            Ok(Verdict::Works(text!("The shortcut {keys} is set up.", "快捷键 {keys} 已设置。")))
        }
        ShortcutTaken(Some(false)) => notice(
            "shortcut_refused",
            text!(
                "The desktop didn't let Factotum use {keys}.",
                "桌面环境不允许 Factotum 使用 {keys}。"
            ),
            text!(
                "Choose another shortcut in Settings, or assign a shortcut to this command in \
                 your desktop's keyboard settings: {command}",
                "请在设置中另选快捷键，或在桌面的键盘设置中为这条命令指定快捷键：{command}"
            ),
        ),
        ShortcutTaken(None) => notice(
            "shortcut_untried",
            text!("The app hasn't set up {keys} yet.", "应用尚未尝试注册 {keys}。"),
            text!("Open the app, then check again.", "请打开应用后重新检查。"),
        ),
    }
}

fn portal(answer: PortalAnswer, command: &str) -> Result<Verdict> {
    let bind = text!(
        "Assign a shortcut to this command in your desktop's keyboard settings: {command}",
        "请在桌面的键盘设置中为这条命令指定快捷键：{command}"
    );
    match answer {
        PortalAnswer::Bound { keys } => Ok(Verdict::Works(text!(
            "The desktop has set up the shortcut: {keys}",
            "桌面已设置快捷键：{keys}"
        ))),
        PortalAnswer::Asking => notice(
            "shortcut_untried",
            text!("The desktop has not yet confirmed the shortcut.", "桌面尚未确认快捷键。"),
            text!(
                "Open the app and answer the desktop's dialog, then check again.",
                "请打开应用，在桌面弹出的对话框中确认后重新检查。"
            ),
        ),
        PortalAnswer::Declined => notice(
            "shortcut_refused",
            text!("The request for the shortcut was declined.", "快捷键请求已被拒绝。"),
            text!(
                "Choose “Ask again” in Settings, or assign a shortcut to this command in your \
                 desktop's keyboard settings: {command}",
                "请在设置中点击“重新请求”，或在桌面的键盘设置中为这条命令指定快捷键：{command}"
            ),
        ),
        PortalAnswer::NoKeys => notice(
            "shortcut_refused",
            text!(
                "The desktop hasn't assigned any keys to the shortcut.",
                "桌面没有为快捷键分配按键。"
            ),
            bind,
        ),
        PortalAnswer::Missing => notice(
            "shortcut_refused",
            text!(
                "This desktop does not let apps set global shortcuts.",
                "当前桌面不支持由应用设置全局快捷键。"
            ),
            bind,
        ),
    }
}
