//! What the word "code" means. The words around it tell a door code and a one-time code from a
//! zip code or an error code.

use std::{ops::Range, sync::LazyLock};

use regex::Regex;

use super::pattern;

/// How many bytes on each side of a label are read.
const NEARBY: usize = 48;

const LOCKED_THINGS: &str = "door|doors|gate|safe|alarm|garage|lock|padlock|lock ?box|key ?box|keypad\
    |locker|entry|entrance|building|intercom|buzzer|disarm";
const CHINESE_LOCKED_THINGS: &str = "门禁|門禁|[门門车車码碼能子纹紋挂]锁|[门門]鎖|[大房家院开元库盗户楼][门門]|车库|車庫\
    |保[险險][柜櫃箱]|储物柜|钥匙盒|报警器|警报器?|撤防";
/// Codes of these kinds are not private.
const PUBLIC_KINDS: &str = "zip|postal|post|postcode|area|country|dialling|error|errors|fail|fails|failed\
    |fault|crash|crashed|exit|status|http|order|tracking|booking|product|item|promo|discount|coupon\
    |voucher|referral|invite|sort|swift|branch|tax|course|source|stock|colou?r|dress|project|billing|checkout|off";

/// Whether the label at `label` is for a door, a gate, a safe or an alarm.
pub(super) fn is_for_a_door(text: &str, label: &Range<usize>) -> bool {
    static BEFORE: LazyLock<Regex> = LazyLock::new(|| {
        pattern(&format!(
            r"(?i-u:\b(?:{LOCKED_THINGS})(?:'s)?[ _-]?)$|(?:{CHINESE_LOCKED_THINGS})的?$"
        ))
    });
    static AFTER: LazyLock<Regex> = LazyLock::new(|| {
        pattern(&format!(r"(?i-u)^ (?:for|to|of|on|at)(?: [a-z']+){{0,3}}? (?:{LOCKED_THINGS})\b"))
    });
    BEFORE.is_match(before(text, label)) || AFTER.is_match(after(text, label))
}

/// Whether the word "code" at `label` is one that was sent to the user to prove who they are.
pub(super) fn is_one_time(text: &str, label: &Range<usize>) -> bool {
    // A service's name may come between, as in "your Uber code".
    static PERSONAL: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"(?-u:\b)(?:(?i-u:your|my|the|this|use|enter)(?: [A-Z][A-Za-z]+){0,2}) $")
    });
    static PUBLIC: LazyLock<Regex> =
        LazyLock::new(|| pattern(&format!(r"(?i-u)\b(?:{PUBLIC_KINDS})\b")));
    let (before, after) = (before(text, label), after(text, label));
    let this_line = after.lines().next().unwrap_or_default();
    PERSONAL.is_match(before) && !PUBLIC.is_match(before) && !PUBLIC.is_match(this_line)
}

/// Whether `value` could be keyed into a lock, as `4821#` and `12-34-56` can.
pub(super) fn fits_a_keypad(value: &str) -> bool {
    static KEYS: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"^[#*]?(?:[A-Z]?[0-9]{4,12}[A-Z]?|[0-9]{1,2}(?:-[0-9]{1,2}){2,5})[#*]?$")
    });
    KEYS.is_match(value)
}

fn before<'a>(text: &'a str, label: &Range<usize>) -> &'a str {
    &text[text.ceil_char_boundary(label.start.saturating_sub(NEARBY))..label.start]
}

fn after<'a>(text: &'a str, label: &Range<usize>) -> &'a str {
    &text[label.end..text.floor_char_boundary(label.end + NEARBY)]
}
