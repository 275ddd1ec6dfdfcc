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
                    "This command was run by a hook or a tool, but only you can change memories \
                     or replace your data.",
                    "此命令是由自动命令或工具运行的，但只有你本人才能更改记忆或替换数据。"
                ),
                text!(
                    "Make the change in the app, or run the command in your own terminal.",
                    "请在应用窗口或你自己的终端中操作。"
                ),
            )
        })
    }
}
