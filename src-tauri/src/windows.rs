//! When each of the two windows is shown, hidden and destroyed.
//!
//! Closing hides a window, so that it comes back at once. A main window that stays closed is
//! destroyed, if its page agrees, and the app waits in the tray with only quick add loaded.

use std::{collections::VecDeque, time::Duration};

use assistant::{Event, Topic};
use tauri::{
    AppHandle, Emitter, Manager, PhysicalPosition, WebviewWindow, Window, WindowEvent, Wry,
    async_runtime, plugin::TauriPlugin,
};
use tauri_plugin_window_state::StateFlags;
use tokio::{
    sync::mpsc,
    time::{Instant, sleep, sleep_until},
};

use crate::{
    logged,
    webviews::{self, MAIN, QUICK_ADD},
};

const KEPT_AFTER_CLOSING: Duration = Duration::from_secs(30);
const TO_SAVE: Duration = Duration::from_millis(400);
const MOST_MISSED: usize = 200;

pub(crate) enum Request {
    ShowMain,
    HideMain,
    ShowQuickAdd,
    HideQuickAdd,
    WarmQuickAdd,
    /// The main window's page has drawn its first screen, and hears events.
    MainReady,
    /// The page of the window with this label holds nothing that would be lost with it.
    Release(String),
    /// An event that the user must see in the main window, even if it opens only later.
    Keep(Event),
}

/// Requests come from many threads, some before the windows exist, so they wait in one queue.
pub(crate) struct Windows(mpsc::UnboundedSender<Request>);
pub(crate) type Requests = mpsc::UnboundedReceiver<Request>;

pub(crate) fn channel() -> (Windows, Requests) {
    let (sender, requests) = mpsc::unbounded_channel();
    (Windows(sender), requests)
}

pub(crate) fn request(app: &AppHandle, request: Request) {
    logged(app.state::<Windows>().0.send(request));
}

/// Ends the app, once the page has had a moment to save what is being typed.
pub(crate) fn quit(app: &AppHandle) {
    let app = app.clone();
    async_runtime::spawn(async move {
        if logged(tell_leaving(&app)) == Some(true) {
            sleep(TO_SAVE).await;
        }
        app.exit(0);
    });
}

/// Says whether there was a page to tell.
fn tell_leaving(app: &AppHandle) -> tauri::Result<bool> {
    let Some(main) = app.get_webview_window(MAIN) else { return Ok(false) };
    main.eval("dispatchEvent(new Event('leave'))").map(|()| true)
}

/// Whether the main window is where the user is looking.
pub(crate) fn is_watched(app: &AppHandle) -> bool {
    let main = app.get_webview_window(MAIN);
    main.is_some_and(|main| {
        main.is_visible().unwrap_or(false) && main.is_focused().unwrap_or(false)
    })
}

pub(crate) fn start(app: &AppHandle, mut requests: Requests) {
    let mut keeper = Keeper {
        app: app.clone(),
        main_open: false,
        main_ready: false,
        missed: VecDeque::new(),
        next_offer: None,
    };
    async_runtime::spawn(async move {
        loop {
            let offer = keeper.next_offer;
            logged(tokio::select! {
                Some(request) = requests.recv() => keeper.serve(request).await,
                Some(()) = async { sleep_until(offer?).await; Some(()) } => keeper.offer_release(),
                else => break,
            });
        }
    });
}

pub(crate) fn remembered_size() -> TauriPlugin<Wry> {
    tauri_plugin_window_state::Builder::new()
        .with_state_flags(StateFlags::SIZE | StateFlags::MAXIMIZED)
        .with_denylist(&[QUICK_ADD])
        .build()
}

pub(crate) fn on_event(window: &Window, event: &WindowEvent) {
    let is_main = window.label() == MAIN;
    match event {
        WindowEvent::CloseRequested { api, .. } => {
            api.prevent_close();
            let hide = if is_main { Request::HideMain } else { Request::HideQuickAdd };
            request(window.app_handle(), hide);
        }
        WindowEvent::Focused(false) if !is_main => {
            logged(window.hide());
        }
        _ => {}
    }
}

struct Keeper {
    app: AppHandle,
    main_open: bool,
    main_ready: bool,
    /// What a new page of the main window is told first.
    missed: VecDeque<Event>,
    next_offer: Option<Instant>,
}

impl Keeper {
    async fn serve(&mut self, request: Request) -> tauri::Result<()> {
        match request {
            Request::ShowMain => {
                (self.main_open, self.next_offer) = (true, None);
                if self.main_ready {
                    self.missed.clear();
                }
                webviews::bring_forward(&webviews::get(&self.app, MAIN).await?).await
            }
            Request::HideMain => {
                self.main_open = false;
                self.next_offer = Some(Instant::now() + KEPT_AFTER_CLOSING);
                logged(tell_leaving(&self.app));
                self.hide(MAIN)
            }
            Request::ShowQuickAdd => {
                let window = webviews::get(&self.app, QUICK_ADD).await?;
                logged(centre_under_pointer(&window));
                webviews::bring_forward(&window).await
            }
            Request::HideQuickAdd => self.hide(QUICK_ADD),
            Request::WarmQuickAdd => self.warm_quick_add().await,
            Request::MainReady => {
                self.main_ready = true;
                self.tell_missed()?;
                self.warm_quick_add().await
            }
            Request::Release(label) => self.release(&label).await,
            Request::Keep(event) => {
                if !(self.main_open && self.main_ready) {
                    if self.missed.len() == MOST_MISSED {
                        self.missed.pop_front();
                    }
                    self.missed.push_back(event);
                }
                Ok(())
            }
        }
    }

    fn hide(&self, label: &str) -> tauri::Result<()> {
        self.app.get_webview_window(label).map_or(Ok(()), |window| window.hide())
    }

    async fn warm_quick_add(&self) -> tauri::Result<()> {
        webviews::get(&self.app, QUICK_ADD).await.map(drop)
    }

    fn tell_missed(&mut self) -> tauri::Result<()> {
        if !self.missed.is_empty() {
            // This takes down the reminders of tasks that have been finished since.
            self.missed.push_back(Event::Changed { topic: Topic::Tasks });
        }
        self.missed.drain(..).try_for_each(|event| self.app.emit("event", event))
    }

    /// A page that holds something does not answer, and is asked again later.
    fn offer_release(&mut self) -> tauri::Result<()> {
        self.next_offer = Some(Instant::now() + KEPT_AFTER_CLOSING);
        let window = [MAIN, QUICK_ADD].iter().find_map(|label| self.app.get_webview_window(label));
        window.map_or(Ok(()), |window| window.eval("dispatchEvent(new Event('release'))"))
    }

    /// Quick add follows the main window and is loaded afresh, because the process that they
    /// shared gives its memory back only by ending.
    async fn release(&mut self, label: &str) -> tauri::Result<()> {
        let Some(window) = self.app.get_webview_window(label) else { return Ok(()) };
        if self.main_open || window.is_visible()? {
            return Ok(());
        }
        webviews::destroy(window).await?;
        if label == MAIN {
            self.main_ready = false;
            self.offer_release()
        } else {
            self.next_offer = None;
            self.warm_quick_add().await
        }
    }
}

/// On the screen that the user is working on. Tauri's own centring goes by the outer size, which
/// on Linux is wrong until a window has been shown.
fn centre_under_pointer(window: &WebviewWindow) -> tauri::Result<()> {
    let (pointer, size) =
        (window.cursor_position()?.cast::<i32>(), window.inner_size()?.cast::<i32>());
    for monitor in window.available_monitors()? {
        let (corner, screen) = (monitor.position(), monitor.size().cast::<i32>());
        if (corner.x..corner.x + screen.width).contains(&pointer.x)
            && (corner.y..corner.y + screen.height).contains(&pointer.y)
        {
            let x = corner.x + (screen.width - size.width) / 2;
            let y = corner.y + (screen.height - size.height) / 2;
            window.set_position(PhysicalPosition::new(x, y))?;
        }
    }
    Ok(())
}
