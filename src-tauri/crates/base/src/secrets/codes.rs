//! What the word "code" means. The words around it tell a door code and a one-time code from a
//! zip code or an error code.

use std::{ops::Range, sync::LazyLock};

use regex::Regex;

use super::{Hit, Sensitive, pattern, words};

/// How many bytes on each side of a label are read.
const NEARBY: usize = 48;

const SENTENCE_ENDS: [char; 4] = ['.', '!', '?', '\n'];

const LOCKED_THINGS: &str = "door|doors|gate|safe|alarm|garage|lock|padlock|lock ?box|key ?box|keypad\
    |locker|entry|entrance|building|intercom|buzzer|disarm";
const CHINESE_LOCKED_THINGS: &str = "门禁|門禁|[门門车車码碼能子纹紋挂]锁|[门門]鎖|[大房家院开元库盗户楼][门門]|车库|車庫\
    |保[险險][柜櫃箱]|储物柜|钥匙盒|报警器|警报器?|撤防";
/// Codes of these kinds are not private.
const PUBLIC_KINDS: &str = "zip|postal|post|postcode|area|country|dialling|error|errors|fail|fails|failed\
    |fault|crash|crashed|exit|status|http|order|tracking|booking|product|item|promo|discount|coupon\
    |voucher|referral|invite|sort|swift|branch|tax|course|source|stock|colou?r|dress|tariff|hs|commodity|project|billing|checkout|off";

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
    // The next sentence may speak of anything, as in "Do not post or share it."
    let before = before(text, label);
    let after = after(text, label).split(SENTENCE_ENDS).next().unwrap_or_default();
    PERSONAL.is_match(before) && !PUBLIC.is_match(before) && !PUBLIC.is_match(after)
}

/// One-time codes that have no label, and are known by what they are to be used for.
pub(super) fn find_unlabelled(text: &str) -> Vec<Hit> {
    static USED: LazyLock<Regex> = LazyLock::new(|| {
        let english = r"(?i-u:\b(?:use|enter) ([0-9]{4,8}) to (?:verify|confirm|authenticate|(?:sign|log) ?in))";
        pattern(&format!(
            "{english}|(?:输入|使用) ?([0-9]{{4,8}}) ?(?:完成|进行|即可)?(?:验证|登录)"
        ))
    });
    let codes = USED.captures_iter(text).filter_map(|found| found.get(1).or(found.get(2)));
    codes.map(|code| (code.range(), Sensitive::Secret)).collect()
}

/// Whether the words after a short number make it something other than a code, as in "1080 wide".
pub(super) fn is_used_as_a_number(rest: &str) -> bool {
    static GOES_ON: LazyLock<Regex> = LazyLock::new(|| pattern("^ ([a-z]+)"));
    static OF_A_CODE: LazyLock<Regex> =
        LazyLock::new(|| pattern("^(?:expire|valid|work|open|unlock|please|btw)"));
    GOES_ON
        .captures(rest)
        .is_some_and(|next| !words::is_joining(&next[1]) && !OF_A_CODE.is_match(&next[1]))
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
