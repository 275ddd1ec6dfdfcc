//! All that a page can ask of the shell.

use assistant::{Assistant, Opening};
use base::{Error, Result, Text, explain, shorten, text};
use eval::Core;
use serde_json::Value;
use tauri::{AppHandle, Manager, State, Url, Window, Wry, ipc::Invoke};
use tauri_plugin_dialog::{DialogExt, FileDialogBuilder, FilePath};
use tokio::sync::oneshot;

use crate::windows::{self, Request};

pub(crate) fn handler() -> impl Fn(Invoke) -> bool {
    tauri::generate_handler![
        call,
        open_link,
        open_file,
        open_logs,
        choose_file,
        choose_folder,
        choose_save_path,
        ask_for_shortcut,
        hide_quick_add,
        ready,
        release,
        quit
    ]
}

#[tauri::command]
async fn call(core: State<'_, Core>, command: Value) -> Result<Value> {
    let name = shorten(command["name"].as_str().unwrap_or_default(), 40);
    let failed =
        |error: &Error| tracing::warn!(command = name, code = &*error.code, "a command failed");
    core.call(command).await.inspect_err(failed)
}

#[tauri::command]
async fn open_link(app: AppHandle, url: String) -> Result<()> {
    if Url::parse(&url).is_ok_and(|link| link.scheme() == "file") {
        return open_file(app, url).await;
    }
    open_in_browser(&url)
}

/// Links come from models, calendars and imported files, and other schemes can start programs.
pub(crate) fn open_in_browser(url: &str) -> Result<()> {
    let (shown, link) = (shorten(url, 80), Url::parse(url).ok());
    let Some(link) = link.filter(|link| matches!(link.scheme(), "http" | "https" | "mailto"))
    else {
        return Err(Error::new(
            "bad_link",
            text!("“{shown}” is not a web or email link.", "“{shown}”不是网页或邮件链接。"),
            text!(
                "If you trust it, copy it and open it yourself.",
                "如果确认可信，请复制后自行打开。"
            ),
        ));
    };
    tauri_plugin_opener::open_url(link, None::<&str>).map_err(|cause| {
        let cause = explain(&cause);
        Error::new(
            "no_browser",
            text!("Could not open {shown}: {cause}", "无法打开 {shown}：{cause}", cause),
            text!("Copy the link into your browser.", "请将链接复制到浏览器中打开。"),
        )
    })
}

#[tauri::command]
async fn open_file(app: AppHandle, path: String) -> Result<()> {
    let open = move || {
        let opened = match app.state::<Assistant>().files().opening(&path)? {
            Opening::Open(file) => tauri_plugin_opener::open_path(file, None::<&str>),
            Opening::ShowInFolder(file) => tauri_plugin_opener::reveal_item_in_dir(file),
        };
        opened.map_err(|cause| {
            cannot_open(
                &path,
                explain(&cause),
                text!("Save a copy, and open the copy yourself.", "请另存一份后自行打开。"),
            )
        })
    };
    base::blocking(open).await
}

#[tauri::command]
async fn open_logs(assistant: State<'_, Assistant>) -> Result<()> {
    let folder = assistant.settings().logs_folder()?;
    tauri_plugin_opener::open_path(&folder, None::<&str>).map_err(|cause| {
        let suggestion =
            text!("Open it in your file manager instead.", "请在文件管理器中自行打开。");
        cannot_open(&folder.to_string_lossy(), explain(&cause), suggestion)
    })
}

fn cannot_open(path: &str, cause: Text, suggestion: Text) -> Error {
    let message = text!("Could not open {path}: {cause}", "无法打开 {path}：{cause}", cause);
    Error::new("cannot_open", message, suggestion)
}

#[tauri::command]
async fn choose_file(window: Window) -> Option<String> {
    let (sender, choice) = oneshot::channel();
    file_dialog(&window, text!("Choose a file", "选择文件"))
        .pick_file(|path| drop(sender.send(path)));
    chosen(choice).await
}

#[tauri::command]
async fn choose_folder(window: Window) -> Option<String> {
    let (sender, choice) = oneshot::channel();
    file_dialog(&window, text!("Choose a folder", "选择文件夹"))
        .pick_folder(|path| drop(sender.send(path)));
    chosen(choice).await
}

#[tauri::command]
async fn choose_save_path(window: Window, name: String) -> Option<String> {
    let (sender, choice) = oneshot::channel();
    let dialog = file_dialog(&window, text!("Save as", "另存为"));
    dialog.set_file_name(name).save_file(|path| drop(sender.send(path)));
    chosen(choice).await
}

fn file_dialog(window: &Window, title: Text) -> FileDialogBuilder<Wry> {
    let language = window.state::<Assistant>().settings().language();
    window.dialog().file().set_title(title.get(language)).set_parent(window)
}

async fn chosen(choice: oneshot::Receiver<Option<FilePath>>) -> Option<String> {
    Some(choice.await.ok()??.to_string())
}

#[tauri::command]
fn ask_for_shortcut() {
    crate::shortcut::ASK_AGAIN.notify_waiters();
}

#[tauri::command]
fn hide_quick_add(app: AppHandle) {
    windows::request(&app, Request::HideQuickAdd);
}

#[tauri::command]
fn ready(app: AppHandle) {
    windows::request(&app, Request::MainReady);
}

#[tauri::command]
fn release(window: Window) {
    windows::request(window.app_handle(), Request::Release(window.label().to_owned()));
}

/// The way out on a desktop with no tray.
#[tauri::command]
fn quit(app: AppHandle) {
    windows::quit(&app);
}
