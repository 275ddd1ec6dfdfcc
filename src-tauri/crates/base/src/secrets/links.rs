//! Decides which text near a label is its value. The less a value looks like a secret, the more
//! plainly it must be tied to the label.

use std::{ops::Range, sync::LazyLock};

use regex::Regex;

use super::{
    Hit,
    candidates::{self, Candidate, TAG},
    codes,
    labels::{Announces, Label},
    numbers, pattern,
    values::{Form, form, is_made_up, is_random},
    words,
};

/// How the text between a label and a value ties them, from the loosest to the plainest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Link {
    None,
    /// Only by being on the same line.
    Near,
    /// "password X", "password - X"
    Beside,
    /// "the password is X", "password: X"
    Stated,
    /// `password=X`, `<password>X`, or a table's column
    Assigned,
}

/// Each is matched against the text between the two, in lower case and without markup.
static ASSIGNED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^ ?(?:=|:=|=>)$|^>$|^\s*,?\s*value ?[:=] ?$"));
static STATED: LazyLock<Regex> = LazyLock::new(|| {
    let which = r"(?: ?\([^()\n]*\))?(?: (?:for|of|on|at|to|in|that|i|we|you|here|there)(?: [^\s,;:]*[^\s,;:.?!]){0,6}?)?";
    let is = r"(?: is| was| are| ist| est?| (?:will|would|should|must|might|may|could|used to) be| becomes| became| remains| reads|(?:s| has| had| have| is| was| got)?(?: now| been| just)* (?:changed|set|reset|updated|switched)(?: back)? to)";
    let adverbs =
        r"(?: (?:now|still|just|currently|actually|simply|probably|always|also|this|as follows))*";
    let is_in_chinese =
        r"(?:[^\s,，。；.?!不]{0,8}?(?:是|为|為|[改换換设設置变變新]成|[改换換]到)了?|如下)";
    pattern(&format!(
        r"^(?:{which}(?:{adverbs}{is}{adverbs}[ :=-]*| ?[:=][ :=>]*)|s | ?{is_in_chinese}[ :]*)$"
    ))
});
static BESIDE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x) ^(?: (?:\ ?\([^()\n]*\))? [\ \t|>→\#.=:-]* | , | \ (?:now|no\.?|number)[\ :]* | [就用了设的:\ ]+ | ,[^,\n]{1,20},\ is\ 
           | [^\n]{0,30}[:：]\s*\n[\s|>-]* | \s*\n\s*
           | [^\n]{0,40}[,.;?，。-]\ ?(?:it\ ?s|it\ is|(?:the\ )?new\ one\ is|which\ is|try|新的是|现在是|[改换]成了?)(?:\ now)?[\ :]*
           | (?:\ are|\ is|:|是)\ ?[!-~]+\ ?(?:and|/|,|和)\ ?
           # A task whose title is the label, and whose notes are the value.
           | [^,{}\n]{0,30}(?:,[^{}\n]*)?,notes:
           )$",
    )
});
/// After "change" or "set": "…the password from A to B".
static CHANGED_TO: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?: [^\s,;]*[^\s,;.]){0,6}? (?:to(?: be)?|from|as)[ :]*$|^从 ?$"));

pub(super) fn find(text: &str, labels: &[Label]) -> Vec<Hit> {
    let mut hits = Vec::new();
    for (place, label) in labels.iter().enumerate() {
        // Bounds the work on a text that is nothing but labels.
        let until = labels.get(place + 3).map_or(text.len(), |later| later.range.start);
        let candidates = candidates::starting_in(text, label.range.end..until);
        let values = (spaced_value(text, label, &candidates).into_iter())
            .chain(values_after(text, label, candidates))
            .chain(value_before(text, label));
        hits.extend(values.map(|range| (range, label.announces.kind())));
    }
    hits
}

fn values_after(text: &str, label: &Label, candidates: Vec<Candidate>) -> Vec<Range<usize>> {
    let is_value = |Candidate { range, is_quoted }: &Candidate| {
        let (value, rest) = (&text[range.clone()], &text[range.end..]);
        let Some(needed) = link_needed(label, value) else { return false };
        let between = &text[label.range.end..range.start];
        let link = link(text, label, between);
        let link = match link {
            // In quotes, even a word is plainly a value.
            Link::Stated if *is_quoted => Link::Assigned,
            Link::Near if gives_a_password(text, label, range) => Link::Beside,
            Link::Near if gives_a_code(text, label, range) => Link::Beside,
            Link::None | Link::Near if follows_its_service(text, label, range) => Link::Beside,
            link => link,
        };
        match form(value) {
            _ if link < needed => false,
            Form::Word | Form::Term if link == Link::Assigned => !is_a_message(value),
            Form::Word => {
                let word = value.trim_end_matches('!');
                word.len() >= 4
                    && !words::is_remark(word)
                    && ends_a_clause(rest)
                    && is_telling(text, label, between)
            }
            Form::Digits if words::names_an_amount(between) => false,
            Form::Digits if link == Link::Beside && looks_like_a_year(value) => ends_a_clause(rest),
            Form::Digits if link == Link::Beside && is_another_number(text, label, range) => false,
            Form::Digits => !words::starts_with_a_unit(rest),
            _ => true,
        }
    };
    let values = candidates.into_iter().filter(is_value);
    values.map(|candidate| candidate.range).collect()
}

/// How plainly `value` must be tied to the label, if it could be what the label announces.
pub(super) fn link_needed(label: &Label, value: &str) -> Option<Link> {
    let (length, digits) =
        (value.chars().count(), value.matches(|c: char| c.is_ascii_digit()).count());
    let is_one_word = !value.contains(' ') && !value.contains(crate::text::is_cjk);
    Some(match (label.announces, form(value)) {
        (_, Form::Reference) => return None,
        (Announces::Password, _) if length < 3 => return None,
        (Announces::Password, Form::Strong) if is_one_word && !label.is_vague => Link::Near,
        (Announces::Password, Form::Strong) if is_one_word => Link::Beside,
        (Announces::Password, Form::Mixed) if is_one_word && label.is_vague => Link::Stated,
        (Announces::Password, Form::Mixed) if is_one_word && length >= 6 => Link::Beside,
        (Announces::Password, _) if label.is_vague && length < 6 => return None,
        (Announces::Password, Form::Digits) if digits >= 4 && !label.is_vague => Link::Beside,
        (Announces::Password, Form::Mixed | Form::Word | Form::Digits)
            if is_one_word && !label.is_vague =>
        {
            Link::Stated
        }
        (Announces::Password, _) => Link::Assigned,
        (Announces::Code | Announces::OneTimeCode, Form::Digits) if (4..=12).contains(&digits) => {
            Link::Beside
        }
        (Announces::DoorCode, _) if codes::fits_a_keypad(value) => Link::Beside,
        (Announces::DoorCode, Form::Digits) if (3..=12).contains(&digits) => Link::Stated,
        (Announces::CardCode, Form::Digits) if (3..=8).contains(&digits) => Link::Beside,
        (Announces::Code | Announces::OneTimeCode, Form::Mixed | Form::Strong)
            if is_one_word && length >= 5 && digits > 1 =>
        {
            Link::Stated
        }
        (Announces::Key, Form::Term) => return None,
        (Announces::Key, _)
            if is_one_word && is_random(value) && (length >= 16 || !label.is_vague) =>
        {
            if label.is_vague { Link::Stated } else { Link::Beside }
        }
        (Announces::Key, _) if label.is_vague || !is_one_word => return None,
        (Announces::Key, Form::Mixed | Form::Strong) if length >= 8 => Link::Stated,
        (Announces::Key, Form::Digits) if digits >= 16 => Link::Stated,
        (Announces::Key, _) if length >= 6 => Link::Assigned,
        (Announces::Card, Form::Digits) if (13..=19).contains(&digits) => Link::Beside,
        (Announces::Id, Form::Digits | Form::Mixed) if digits >= 6 && length >= 8 => Link::Beside,
        _ => return None,
    })
}

/// A number in groups, or a phrase of several words.
fn spaced_value(text: &str, label: &Label, candidates: &[Candidate]) -> Option<Range<usize>> {
    static NUMBER: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^[0-9]{1,6}(?: [0-9]{1,6}){1,7}(?-u:\b)"));
    static PHRASE: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^[A-Za-z]{2,}(?: [A-Za-z0-9]{2,}){2,23}"));
    candidates.iter().find_map(|Candidate { range, .. }| {
        let (between, rest) = (&text[label.range.end..range.start], &text[range.start..]);
        let (value, needed) = match label.announces {
            Announces::RecoveryPhrase => (
                PHRASE.find(rest).filter(|phrase| is_a_recovery_phrase(phrase.as_str()))?,
                Link::Beside,
            ),
            Announces::Password
                if !label.is_vague && !rest.starts_with(|c: char| c.is_ascii_digit()) =>
            {
                let phrase = PHRASE.find(rest)?;
                let is_told =
                    ends_a_clause(&rest[phrase.end()..]) && is_telling(text, label, between);
                ((is_told && is_a_passphrase(phrase.as_str())).then_some(phrase)?, Link::Stated)
            }
            _ => {
                let number = NUMBER
                    .find(rest)
                    .filter(|number| !words::starts_with_a_unit(&rest[number.end()..]))
                    // A valid card number is left to `numbers`, which keeps an expiry date out of
                    // it.
                    .filter(|number| {
                        label.announces != Announces::Card
                            || numbers::find(number.as_str(), &[]).is_empty()
                    })?;
                (number, link_needed(label, &number.as_str().replace(' ', ""))?)
            }
        };
        (link(text, label, between) >= needed).then(|| range.start..range.start + value.len())
    })
}

/// "X is my password", "use X as the PIN".
fn value_before(text: &str, label: &Label) -> Option<Range<usize>> {
    static LEADS_UP: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?x) (?: ,?(?:\ -)?\ (?:is|was|will\ be|as|for|that's|that\ is)
                       \ (?:my|the|our|your|his|her|their)(?:\ [A-Za-z-]+){0,2}\x20
                     | \ as\ a\x20
                     | \ (?:is\ )?a\ (?:good|strong|safe|secure|weak|bad)(?:\ enough)?\x20
                     | \ ?(?:(?:这个?|就)?是|为|作为|当作?)[^\s，。]{0,8}
                     | \([^\s，。()!-~]{0,8}
                   )$",
        )
    });
    let lead = lead(text, label);
    let range = candidates::before(text, label.range.start - LEADS_UP.find(lead)?.len());
    let value = &text[range.clone()];
    let is_last = ends_a_clause(&text[label.range.end..])
        || text[label.range.end..].starts_with(" for ")
        || lead.contains(" as ");
    // A sender may put its initial first, as in "G-482913".
    let needed = link_needed(label, value);
    let is_like_one = needed.is_some_and(|needed| needed <= Link::Beside)
        || needed.is_some() && label.announces == Announces::OneTimeCode;
    (is_like_one && (is_last || form(value) == Form::Strong)).then_some(range)
}

fn link(text: &str, label: &Label, between: &str) -> Link {
    static MARKUP: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r#"{TAG}|[*_`"'\[\]\r]"#)));
    static CHANGING: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?i-u:\b(?:(?:re)?set(?:ting)?|chang(?:e|ed|ing)|updat(?:e|ed|ing)|switch(?:ed)?) )[^,.;\n]*$|[把将]",
        )
    });
    let (lead, plain) = (lead(text, label), MARKUP.replace_all(between, "").to_lowercase());
    let name = lead.rsplit(char::is_whitespace).next().unwrap_or_default();
    let is_option = plain == " " && name.starts_with("--");
    let is_setting = plain == ": " && name.ends_with('_') && !name.contains(char::is_lowercase);
    let is_argument = plain == ", " && (between != ", " || lead.ends_with("new "));
    let is_heading =
        lead.rsplit('\n').next().is_some_and(|line| line.contains([',', ';', '\t', '|']));
    if is_setting || ASSIGNED.is_match(&plain) {
        Link::Assigned
    } else if is_option
        || STATED.is_match(&plain)
        || CHANGING.is_match(lead) && CHANGED_TO.is_match(&plain)
    {
        Link::Stated
    } else if between.is_empty()
        && label.announces == Announces::Password
        && text[label.range.clone()].is_ascii()
    {
        Link::Near
    } else if is_argument || BESIDE.is_match(&plain) && !(is_heading && plain.starts_with('\n')) {
        Link::Beside
    } else if plain.contains('\n') {
        Link::None
    } else {
        Link::Near
    }
}

/// Whether a sentence about a password goes on to give it, in whatever words.
fn gives_a_password(text: &str, label: &Label, value: &Range<usize>) -> bool {
    static SAME_SENTENCE: LazyLock<Regex> =
        LazyLock::new(|| pattern(r#"^(?:[^\n.!?。:="不]|i\.e\.){1,50}[ :*`'"]*$"#));
    static PRESENTS: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r#"(?: (?:is|was|be|use|try) |, | - |[:(，是为為用和]|那[个個])[ :*`'"]*$"#)
    });
    let (between, rest) = (&text[label.range.end..value.start], &text[value.end..]);
    let is_presented = PRESENTS.is_match(between) && ends_a_clause(rest);
    let stands_out = is_made_up(&text[value.clone()])
        && !rest.starts_with(crate::text::is_cjk)
        && !words::ends_with_a_preposition(between);
    label.announces == Announces::Password
        && !label.is_vague
        && (is_presented || stands_out)
        && SAME_SENTENCE.is_match(between)
        && !words::changes_the_subject(between)
        && is_telling(text, label, between)
}

/// Whether a sentence about a one-time code or a door code goes on to give it, in whatever words.
fn gives_a_code(text: &str, label: &Label, value: &Range<usize>) -> bool {
    static PRESENTS: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"^[^\n.!?。不]{1,50}(?: (?:is|was|be|use|enter) |[:，是为為了] ?|输入 ?)[*`]*$")
    });
    let between = &text[label.range.end..value.start];
    matches!(label.announces, Announces::OneTimeCode | Announces::DoorCode)
        && value.len() <= 8
        && PRESENTS.is_match(between)
        && !words::changes_the_subject(between)
}

/// Whether a short number is not the code, as in "what does the code 4012 mean" and "the login code
/// screen is 1080 wide". One right after "your code" or "door code" is the code, whatever follows.
fn is_another_number(text: &str, label: &Label, value: &Range<usize>) -> bool {
    let written = text[label.range.clone()].to_ascii_lowercase();
    let is_any_code = written == "code" && lead(text, label).to_ascii_lowercase().ends_with("the ");
    let is_apart = text[label.range.end..value.start].ends_with(" is ");
    written.ends_with("code")
        && (is_any_code || is_apart)
        && value.len() <= 4
        && codes::is_used_as_a_number(&text[value.end..])
}

/// Whether only the name of what it is for stands between a label and a value that ends its
/// clause, as in "password for Netflix hunter22". The value may be on the next line.
fn follows_its_service(text: &str, label: &Label, value: &Range<usize>) -> bool {
    static SERVICE: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"^ (?:for|to|of|on|at)(?: [\w.@'-]+){0,3} ([\w.@'-]+)[ ,=-]*\s+$")
    });
    let between = &text[label.range.end..value.start];
    let Some(service) = SERVICE.captures(between) else { return false };
    let written = &text[value.clone()];
    let is_a_long_number = form(written) == Form::Digits && written.len() >= 6;
    let is_like_one = match label.announces {
        Announces::Password => {
            is_made_up(written) || is_a_long_number || form(written) == Form::Strong
        }
        Announces::OneTimeCode => is_a_long_number,
        Announces::DoorCode => true,
        _ => false,
    };
    is_like_one
        && !label.is_vague
        && (label.is_for_a_door || !words::is_everyday(&service[1]))
        && !words::changes_the_subject(between)
        && ends_a_clause(&text[value.end..])
        && is_telling(text, label, between)
}

/// The few words before a label.
fn lead<'a>(text: &'a str, label: &Label) -> &'a str {
    &text[text.ceil_char_boundary(label.range.start.saturating_sub(48))..label.range.start]
}

/// Whether the sentence gives a password, as "change my password to…" does. "A strong password is…"
/// and "Reset password: Netflix" do not.
fn is_telling(text: &str, label: &Label, between: &str) -> bool {
    let clause = lead(text, label).rsplit(['.', ',', ':', '\n', '"']).next().unwrap_or_default();
    let is_a_chore = ["改", "重置", "忘", "换"].iter().any(|verb| clause.contains(verb));
    between.trim_end().ends_with(" to")
        || !is_a_chore && !clause.split_whitespace().rev().take(3).any(words::is_not_telling)
}

fn ends_a_clause(rest: &str) -> bool {
    static END: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r#"^[*`']* *(?:$|[\r\n.,;!"<|)}#，。；吧]|--|(?:and|but|so|if|btw|please) |for now|by the way)"#,
        )
    });
    END.is_match(rest)
}

fn looks_like_a_year(digits: &str) -> bool {
    matches!(digits.parse(), Ok(1990..=2099))
}

/// Whether a value is a message, such as a form's caption or an error about the password.
fn is_a_message(value: &str) -> bool {
    value.split(' ').any(|word| words::is_joining(word) || word.eq_ignore_ascii_case("password"))
}

/// Unrelated words, with none of those that make a sentence.
fn is_a_passphrase(phrase: &str) -> bool {
    let words: Vec<_> = phrase.split(' ').collect();
    !words::has_an_affix(words[0])
        && !is_a_message(phrase)
        && words.iter().filter(|word| !words::is_remark(word)).count() >= 3
}

fn is_a_recovery_phrase(phrase: &str) -> bool {
    let words = phrase.split(' ');
    words.clone().count() >= 12
        && words.clone().all(|word| word.len() >= 3)
        && words.filter(|word| words::is_joining(word)).count() <= 3
}
