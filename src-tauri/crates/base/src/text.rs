//! Words for people, in both languages.

use std::borrow::Borrow;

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

    /// Joins `parts` into one text, with each language's own separator between them.
    pub fn join(
        parts: impl IntoIterator<Item = impl Borrow<Text>>,
        en_separator: &str,
        zh_separator: &str,
    ) -> Self {
        let mut joined = Self::default();
        for (index, part) in parts.into_iter().enumerate() {
            if index > 0 {
                joined.en.push_str(en_separator);
                joined.zh.push_str(zh_separator);
            }
            joined.en.push_str(&part.borrow().en);
            joined.zh.push_str(&part.borrow().zh);
        }
        joined
    }

    /// Changes the words of both languages in the same way.
    pub fn map(&self, change: impl Fn(&str) -> String) -> Self {
        Self { en: change(&self.en), zh: change(&self.zh) }
    }

    pub fn get(&self, language: Language) -> &str {
        match language {
            Language::En => &self.en,
            Language::Zh => &self.zh,
        }
    }
}

/// Builds a [`Text`] from two format strings: `text!("No task {id}.", "没有任务 {id}。")`.
///
/// Variables named after the strings hold a [`Text`], and each string gets its own language of them:
/// `text!("There is no {kind} called {name}.", "没有名为 {name} 的{kind}。", kind)`.
#[macro_export]
macro_rules! text {
    ($en:literal, $zh:literal $(, $part:ident)* $(,)?) => {
        $crate::Text { en: format!($en $(, $part = $part.en)*), zh: format!($zh $(, $part = $part.zh)*) }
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
    let mut escaped = String::new();
    for character in text.replace('\n', " ").chars() {
        if "\\`*_[]<|~".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

/// At most `limit` characters of `text`, the last an ellipsis where some were left out.
pub fn shorten(text: &str, limit: usize) -> String {
    if text.chars().nth(limit).is_none() {
        return text.to_owned();
    }
    if limit == 0 {
        return String::new();
    }
    text.chars().take(limit - 1).chain(['…']).collect()
}

#[cfg(test)]
mod tests {
    use super::Text;

    #[test]
    fn a_text_inside_another_keeps_each_language() {
        let name = "pack";
        let kind = text!("skill", "技能");
        let place = &text!("here", "这里");
        let sentence = text!(
            "No {kind} called {name} is {place}.",
            "{place}没有名为 {name} 的{kind}。",
            kind,
            place
        );
        assert_eq!(sentence, text!("No skill called pack is here.", "这里没有名为 pack 的技能。"));
    }

    #[test]
    fn each_language_joins_with_its_own_separator() {
        let parts = [text!("tea", "茶"), text!("rice", "米")];
        assert_eq!(Text::join(&parts, ", ", "、"), text!("tea, rice", "茶、米"));
    }
}
