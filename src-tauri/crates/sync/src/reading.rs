//! Reads a calendar in a worker, where memory and time are capped.

use base::{Error, Result, text};
use exchange::events::{self, Contents};
use sandbox::{Bounds, Breakdown, Handler, Job};
use serde::{Deserialize, Serialize};

pub const HANDLERS: [Handler; 1] = [Handler::of::<ReadCalendar>()];

#[derive(Serialize, Deserialize)]
pub(crate) struct ReadCalendar;

impl Job for ReadCalendar {
    const NAME: &str = "read_calendar";
    const BOUNDS: Bounds = Bounds { mebibytes: 1024, seconds: 60 };
    type Output = Contents;

    fn work(self, bytes: &[u8]) -> Result<Contents> {
        events::read(bytes)
    }

    fn explain(&self, breakdown: Breakdown) -> Error {
        let message = match breakdown {
            Breakdown::Memory => {
                text!("Reading this calendar needs too much memory.", "读取此日历所需的内存过多。")
            }
            Breakdown::Time => {
                text!("The calendar takes too long to read.", "读取此日历耗时过长。")
            }
            Breakdown::Panic => text!("The calendar is damaged.", "此日历已损坏。"),
        };
        let next = text!(
            "Export it again, or publish a shorter range of dates.",
            "请重新导出，或缩小发布的日期范围。"
        );
        Error::new("calendar_unreadable", message, next)
    }
}
