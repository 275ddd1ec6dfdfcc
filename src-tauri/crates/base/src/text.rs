//! Words for people, in both languages.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    En,
    Zh,
}

impl Language {
    /// What to call it when telling a model to write in it.
    pub fn english_name(self) -> &'static str {
        match self {
            Self::En => "English",
            Self::Zh => "Simplified Chinese",
        }
    }

    pub fn of_system() -> Self {
        if system_locale().starts_with("zh") { Self::Zh } else { Self::En }
    }
}

/// The system's locale as a BCP 47 tag, such as `en-GB`.
pub fn system_locale() -> String {
    sys_locale::get_locale().unwrap_or_default()
}

/// A sentence in English and in Chinese. Both are kept, so that a stored message follows a later
/// change of language, and the compiler refuses a sentence that has only one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Text {
    pub en: String,
    pub zh: String,
}

impl Text {
    /// Words that are not ours to translate, such as a server's own message.
    pub fn verbatim(words: impl Into<String>) -> Self {
        let en = words.into();
        Self { zh: en.clone(), en }
    }

    pub fn get(&self, language: Language) -> &str {
        match language {
            Language::En => &self.en,
            Language::Zh => &self.zh,
        }
    }
}

/// Builds a [`Text`] from two format strings: `text!("No task {id}.", "没有任务 {id}。")`.
#[macro_export]
macro_rules! text {
    ($en:literal, $zh:literal $(,)?) => {
        $crate::Text { en: format!($en), zh: format!($zh) }
    };
}

/// Whether a character belongs to a script that is written without spaces.
pub fn is_cjk(character: char) -> bool {
    matches!(character,
        '\u{3040}'..='\u{30FF}' | '\u{3400}'..='\u{4DBF}' | '\u{4E00}'..='\u{9FFF}'
        | '\u{F900}'..='\u{FAFF}' | '\u{20000}'..='\u{323AF}')
}

/// `text` with one space between its words, and none at its ends.
pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Keeps Markdown from reading anything into a text, such as a task's title.
pub fn escape_markdown(text: &str) -> String {
    let escaped = |c: char| "\\`*_[]<|~".contains(c).then_some('\\').into_iter().chain([c]);
    text.replace('\n', " ").chars().flat_map(escaped).collect()
}

/// At most `limit` characters of `text`, the last an ellipsis where some were left out.
pub fn shorten(text: &str, limit: usize) -> String {
    if text.chars().nth(limit).is_none() {
        return text.to_owned();
    }
    text.chars().take(limit.saturating_sub(1)).chain((limit > 0).then_some('…')).collect()
}
