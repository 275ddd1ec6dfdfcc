//! A reply's links into the window.

use base::{escape_markdown, shorten};
use store::TaskId;

pub(crate) fn task_link(id: TaskId, title: &str) -> String {
    format!("[{}](task:{id})", escape_markdown(&shorten(title, 120)))
}
