//! One stage's progress, on standard error.

use base::{Error, Result, Text, text};
use indicatif::{ProgressBar, ProgressStyle};

use crate::output::Output;

pub(super) struct Progress {
    bar: ProgressBar,
    /// As in "Downloaded 30%".
    verb: Text,
    tenths: u64,
}

impl Progress {
    pub(super) fn of_download() -> Result<Self> {
        let template = "{wide_bar} {decimal_bytes}/{decimal_total_bytes} {eta}";
        Self::new(template, text!("Downloaded", "已下载"))
    }

    pub(super) fn of_conversion() -> Result<Self> {
        Self::new("{wide_bar} {percent}% {eta}", text!("Prepared", "已准备"))
    }

    fn new(template: &str, verb: Text) -> Result<Self> {
        let style = ProgressStyle::with_template(template).map_err(Error::internal)?;
        Ok(Self { bar: ProgressBar::no_length().with_style(style), verb, tenths: 0 })
    }

    pub(super) fn show(&mut self, output: &mut Output, completed: u64, total: u64) {
        let Some(reached) = (completed * 10).checked_div(total) else { return };
        let is_first = self.bar.length().is_none();
        self.bar.set_length(total);
        self.bar.set_position(completed);
        if is_first {
            // What an earlier try brought says nothing about the speed.
            self.bar.reset_eta();
        }
        // With no terminal there is no bar, so a log gets a line now and then.
        if self.bar.is_hidden() && reached > std::mem::replace(&mut self.tenths, reached) {
            let verb = &self.verb;
            output.warn(&text!("{verb} {reached}0%", "{verb} {reached}0%", verb));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
