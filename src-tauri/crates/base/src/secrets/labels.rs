//! The words that announce a private value, in prose and in names such as `DB_PASS`.

use std::{ops::Range, sync::LazyLock};

use regex::Regex;

use super::{Sensitive, codes, pattern, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Announces {
    /// Anything at all, even a word.
    Password,
    /// The words that restore a wallet.
    RecoveryPhrase,
    /// A few digits.
    Code,
    /// A few digits that were sent to the user, often in a sentence of the sender's own.
    OneTimeCode,
    /// What is keyed into a door, a gate, a safe or an alarm.
    DoorCode,
    /// The three or four digits on a card.
    CardCode,
    /// Letters and digits that a machine chose.
    Key,
    Card,
    Id,
}

impl Announces {
    pub(super) fn kind(self) -> Sensitive {
        match self {
            Self::Card => Sensitive::Card,
            Self::Id => Sensitive::NationalId,
            _ => Sensitive::Secret,
        }
    }
}

pub(super) struct Label {
    pub(super) range: Range<usize>,
    pub(super) announces: Announces,
    /// Whether it often means something else, as "pass" and "key" do.
    pub(super) is_vague: bool,
    /// Whether its value opens something in the home, and not an account.
    pub(super) is_for_a_door: bool,
}

/// A space stands for an optional space, hyphen or underscore. A label comes before any that it
/// begins with, as "passport" does before "pass".
const LABELS: &[(Announces, &str)] = &[
    (
        Announces::Id,
        "ssn|social(?: security)?(?: number| no)?|passport(?: number| no)?|national (?:id|insurance)(?: number)?\
         |(?:id card|identity card|driver'?s licen[cs]e|driving licen[cs]e)(?: number)?\
         |(?:身份证|身份證|身分證|护照|護照|社保)(?:号码|號碼|号|號)?",
    ),
    (Announces::RecoveryPhrase, "(?:seed|recovery|backup) (?:phrase|words)|mnemonic|助记词|助記詞"),
    (
        Announces::Password,
        "pass (?:words?|phrase|code)|passwd|pasword|passwrd|passowrd|passward|pssword\
         |passwort|kennwort|contraseña|mot de passe|p/w|pswd?|pwd?|psk\
         |(?:wi fi|wpa2?|wep|network) (?:key|code)|pass|mima|密码|密碼|口令|パスワード|비밀번호",
    ),
    (
        Announces::Code,
        "pin(?: code| number|码|碼)?|puk|(?:access|unlock|recovery|backup) code|解锁码",
    ),
    (
        Announces::OneTimeCode,
        "t?otp(?: code)?|(?:verification|verify|2fa|mfa|two factor|one time|single use|log in|sign in\
         |sms|auth|authentication|authenticator|activation) code\
         |(?:验证|校验|动态|短信|认证|登录|确认)码|(?:驗證|認證|動態)碼",
    ),
    (Announces::CardCode, "cv[vc]2?|security code|安全码|安全碼"),
    // These are labels only where the words around them say what kind of code is meant.
    (Announces::DoorCode, "key code|code|combination|combo|门禁码?|門禁碼?|开门码"),
    (
        Announces::Key,
        "(?:api|access|secret|private|account|app|auth|master|license|licence|product|encryption\
         |signing|subscription|recovery) key(?: id| base)?|secret|token|credentials?|authorization\
         |cookie|session id|key|auth|sig|密钥|密鑰|秘钥|金鑰|私钥|令牌|授权码",
    ),
    (
        Announces::Card,
        "(?:credit |debit |bank )?card(?: number| no)?|visa|mastercard|amex\
         |卡号|卡號|(?:银行|信用|储蓄|借记|工资)卡",
    ),
];
const VAGUE: &[&str] = &["pass", "key", "auth", "sig"];
/// These are labels even at the end of a longer word, as in `PGPASSWORD`.
const UNMISTAKABLE: &[&str] = &["password", "passwd", "apikey", "secret", "token"];

pub(super) fn find(text: &str) -> Vec<Label> {
    static ANY: LazyLock<Regex> = LazyLock::new(|| {
        let groups = LABELS.iter().map(|(_, words)| format!("({})", words.replace(' ', "[ _-]?")));
        pattern(&groups.collect::<Vec<_>>().join("|"))
    });
    let lower = text.to_ascii_lowercase();
    let labels = ANY.captures_iter(&lower).filter_map(|found| {
        let (group, word) =
            found.iter().skip(1).enumerate().find_map(|(group, word)| Some((group, word?)))?;
        label_at(text, word.range(), word.as_str(), LABELS[group].0)
    });
    labels.collect()
}

/// The label that `word`, in lower case, makes at `range`, if it makes one there.
fn label_at(text: &str, range: Range<usize>, word: &str, listed: Announces) -> Option<Label> {
    let (before, written) = (&text[..range.start], &text[range.clone()]);
    let starts_a_word = is_boundary(before, written) || UNMISTAKABLE.contains(&word);
    let is_a_brand = word == "password" && ends_with_a_lone_one(before);
    if !starts_a_word || is_a_brand {
        return None;
    }
    let end = range.end + rest_of_name(written, &text[range.end..])?;
    let is_vague =
        VAGUE.contains(&word) && !is_joined(before, written) || word == "key" || end > range.end;
    // "A safe password" is not a safe's, a door's key is not typed in, and a PIN may be for a
    // building society or a phone's lock.
    let can_open_a_door = !word.starts_with("passw") && word != "pin" && listed != Announces::Key;
    let is_for_a_door = can_open_a_door && codes::is_for_a_door(text, &range)
        || listed == Announces::DoorCode && !word.is_ascii();
    let announces = match listed {
        Announces::DoorCode if is_for_a_door => listed,
        Announces::DoorCode if word == "code" && codes::is_one_time(text, &range) => {
            Announces::Code
        }
        Announces::DoorCode => return None,
        _ => listed,
    };
    Some(Label { range: range.start..end, announces, is_vague, is_for_a_door })
}

/// Whether whatever a field of this name holds is a secret.
pub(super) fn names_a_secret(name: &str) -> bool {
    find(name).last().is_some_and(|label| {
        label.range.end == name.len()
            && !label.is_vague
            && label.announces.kind() == Sensitive::Secret
    })
}

/// Whether one word ends and another begins between the two, as in `db_pass` and `dbPass`.
fn is_boundary(before: &str, after: &str) -> bool {
    match (before.chars().next_back(), after.chars().next()) {
        (Some(last), Some(next)) if last.is_ascii_alphabetic() && next.is_ascii_alphabetic() => {
            last.is_lowercase() && next.is_uppercase()
        }
        _ => true,
    }
}

/// Whether `text` ends as the 1 of "1Password" does. The 1 of `db1password` is part of a word.
fn ends_with_a_lone_one(text: &str) -> bool {
    text.strip_suffix('1').is_some_and(|rest| !rest.ends_with(|c: char| c.is_ascii_alphanumeric()))
}

/// Whether the label ends a longer name, or is a command's option.
fn is_joined(before: &str, label: &str) -> bool {
    label.is_ascii()
        && (before.ends_with(['_', '.'])
            || before.ends_with("--")
            || before.ends_with(|c: char| c.is_ascii_alphabetic()))
}

/// The length of what follows the label in a name such as `PASSWORD_PROD`. Nothing if the label is
/// only the start of a word, or the name is of something else, such as `PASSWORD_FILE`.
fn rest_of_name(label: &str, after: &str) -> Option<usize> {
    if !label.is_ascii() {
        return (!words::starts_with_a_chinese_property(after)).then_some(0);
    }
    let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let rest = after[..after.bytes().take(40).take_while(is_in_name).count()].trim_end_matches('_');
    // A code may follow its label directly, as in "PIN4821".
    if rest.len() > 2 && rest.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some(0);
    }
    let is_about_it = rest.split('_').any(words::is_property);
    (is_boundary(label, after) && !is_about_it).then_some(rest.len())
}
