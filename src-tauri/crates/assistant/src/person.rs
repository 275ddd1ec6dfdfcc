//! Whether a person is sending the commands, as against a hook or a tool.

use base::{Error, Result, text};
use store::Consent;

/// The only holder of the store's [`Consent`]. No tool can reach it.
pub(crate) struct Person(pub(crate) Option<Consent>);

impl Person {
    pub(crate) fn consent(&self) -> Result<&Consent> {
        self.0.as_ref().ok_or_else(|| {
            Error::new(
                "needs_a_person",
                text!(
                    "Only you can change memories or replace your data, and this was run by a hook or a tool.",
                    "只有你本人才能更改记忆或替换数据，而此命令是由钩子或工具运行的。"
                ),
                text!(
                    "Use the window, or your own terminal.",
                    "请在应用窗口或你自己的终端中操作。"
                ),
            )
        })
    }
}
