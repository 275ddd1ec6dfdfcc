//! What comes of a pass, and what is said where no command fits.

use base::{Error, Language, Text, text};

use crate::wording::language_of;

/// For messages that no command is for.
pub(super) const OWN_VERBS: [(&str, &str); 4] = [
    (CHAT, "small talk, or a question or request that words alone can answer"),
    (USE, "needs a tool, a file, the web or another app"),
    (UNCLEAR, "does not say what to add or which task is meant"),
    (LARGE, "a long piece of writing, research or programming"),
];
pub(super) const CHAT: &str = "chat";
pub(super) const USE: &str = "use";
pub(super) const UNCLEAR: &str = "vague";
pub(super) const LARGE: &str = "large";

pub(crate) enum Verdict {
    /// The commands were carried out, and this is the reply.
    Replied(String),
    /// It could not be done. What was done before that is in the receipt.
    Stopped(Error),
    /// The model should answer in its own words.
    Talk,
    /// It takes a tool or a skill that no command stands for.
    NeedsTool,
    /// Something is to be done with a text, such as an attachment, that a command cannot copy from.
    WorksOnText,
    /// The pass was not made, or could not be read.
    Undecided,
}

pub(super) fn ask_for_more(language: Language) -> String {
    let question = text!(
        "Could you say a little more? Tell me what the task is, and what you would like me to do with it.",
        "能再说具体一点吗？请告诉我是哪件事，以及希望我怎么处理。"
    );
    question.get(language).to_owned()
}

pub(super) fn read_in_part() -> Text {
    text!(
        "That was a long message, so I read only the parts that looked like requests. If I missed one, please send it separately.",
        "这条消息比较长，我只读了其中像是请求的部分。如有遗漏，请单独再发一次。"
    )
}

pub(crate) fn needs_larger_model() -> Error {
    Error::new(
        "needs_larger_model",
        text!("This request is too complex for a small model.", "这个请求对小模型来说太复杂了。"),
        text!(
            "Add a larger model in Settings and choose it for this chat, or ask for one small step at a time.",
            "请在设置中添加更大的模型并为此对话选用它，或者每次只提一个小要求。"
        ),
    )
}

/// Left to answer such a message itself, a small model says that it has done the thing.
pub(crate) fn has_no_tool(message: &str) -> String {
    let reply = text!(
        "I have no tool for that, so I have not done it. I can add it as a task for you, or you can connect a service for it in Settings.",
        "我没有能做这件事的工具，所以没有去做。我可以帮你把它记成任务，你也可以在设置中连接相应的服务。"
    );
    reply.get(language_of(message)).to_owned()
}
