//! What people are shown of a skill, an agent or a workflow, whose own name and description are
//! written for the keyboard and the model.

use std::sync::LazyLock;

use base::{Text, is_cjk, one_line, shorten};
use regex::Regex;

const LONGEST_TITLE: usize = 80;
const LONGEST_SUMMARY: usize = 200;

/// The title that the file gives in each language, or else its name as words.
pub(crate) fn title(name: &str, en: Option<String>, zh: Option<String>) -> Text {
    let en = en.unwrap_or_else(|| {
        if name.contains(' ') {
            name.to_owned()
        } else {
            capitalised(&name.replace(['-', '_'], " "))
        }
    });
    let zh = zh.unwrap_or_else(|| en.clone());
    Text { en, zh }.map(|title| shorten(&one_line(title), LONGEST_TITLE))
}

/// A description's first sentence, without the words that address the model.
pub(crate) fn summary(description: &str) -> String {
    static SENTENCE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^(.+?[.!?]) \p{Lu}|^(.+?[。！？])").expect("a valid pattern")
    });
    static OCCASION: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"(?ix)
            ^(?:use(?:\ this(?:\ skill)?)?|this\ skill\ should\ be\ used)\ when(?:ever)?
                \ (?:the|a)\ user\ (?:wants|needs|asks)\ to\ (.+)
            | ^当用户(?:想要?|需要|要)(.+)时使用。?$";
        Regex::new(pattern).expect("a valid pattern")
    });
    let part = |pattern: &Regex, text: &str| {
        pattern.captures(text).map_or(text, |found| found.extract::<1>().1[0]).to_owned()
    };
    let sentence = part(&SENTENCE, &one_line(description));
    shorten(&capitalised(&part(&OCCASION, &sentence)), LONGEST_SUMMARY)
}

pub(crate) fn is_chinese(text: &str) -> bool {
    text.contains(is_cjk)
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::{summary, title};

    #[test]
    fn a_name_becomes_words() {
        assert_eq!(title("pack-for-a_trip", None, None).zh, "Pack for a trip");
        assert_eq!(title("iOS check-list", None, None).en, "iOS check-list");
        let given = title("pack", Some("Packing".into()), Some("收拾行李".into()));
        assert_eq!((&*given.en, &*given.zh), ("Packing", "收拾行李"));
    }

    #[test]
    fn a_description_becomes_one_sentence_for_people() {
        for (description, shown) in [
            ("Use when the user wants to pack for a trip. Not for moving.", "Pack for a trip."),
            (
                "Fills in forms, e.g. tax returns. Use when there is a PDF.",
                "Fills in forms, e.g. tax returns.",
            ),
            ("当用户想为旅行收拾行李时使用。不用于搬家。", "为旅行收拾行李"),
            ("Use when a build fails", "Use when a build fails"),
        ] {
            assert_eq!(summary(description), shown);
        }
    }
}
