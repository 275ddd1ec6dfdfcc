//! The words that tell a remark about a password from the password itself.

/// Words that hold a sentence together. A passphrase has none of them.
const JOINING: &str = "a about above across after again against all almost already also always an and \
    another any anywhere are around as at be because been before behind being below between both but \
    by can cannot could did do does down each either else elsewhere enough even ever every everywhere \
    for from had has have he her here hers him his how i if in inside into is it its just least less \
    like me might mine more most much must my near neither never no nor not now nowhere of off often \
    on once only onto or other our ours out outside over per please quite rather same she should \
    since so some something sometimes somewhere soon still such than that the their theirs them then \
    there these they this those through to today tomorrow tonight too under unless until up us very \
    via was way we were what whatever when where whether which while who why will with within without \
    would yesterday yet you your yours one two three four five six seven eight nine ten twelve \
    sixteen twenty nothing anything everything";

/// What people say of a password, besides the words that endings and beginnings give away.
const REMARKS: &str = "absent active ask attached awful back bad basic better best blank broken busy \
    call case change characters check clear click common complex compulsory contact correct crap \
    critical crucial current dead default difficult digits done due dumb easier easy empty enter \
    essential fake fine forgot forgotten free fresh garbage generic given gone good great hard harder \
    hidden history identical important incomplete incorrect insane insecure insufficient invalid \
    irrelevant junk key known lame later letters live long longer loose lost lowercase minimum maximum \
    mandatory medium necessary new next nice nonsense normal numbers numeric alphanumeric obsolete \
    obvious odd ok okay old open optional overdue overkill paramount perfect permanent personal plain \
    plaintext poor present private public random ready real redundant reset right risky rubbish safe \
    safer secret secure see sent set short shorter shown silly similar simple simpler solid stale \
    standard static stolen strange strong stronger stuck stupid sufficient taken temporary text tight \
    toast todo tough tricky trivial type unchanged unique unknown unnecessary unsafe unset uppercase \
    urgent valid vital weak weaker weird worse written wrong yes monday tuesday wednesday thursday \
    friday saturday sunday different adequate alright appropriate arbitrary clumsy \
    confidential crazy crappy dodgy dreadful fancy faulty flimsy funny gibberish goofy handy iffy \
    lengthy lousy messy nasty neat nuts outdated robust rusty shaky sloppy straightforward tiny \
    ugly wonky";

/// The endings of participles, adjectives and adverbs.
const ENDINGS: &str =
    "ed ing able ible ive ous ful less ly ory ional ical ial ual ent ic some est 's";
/// The beginnings of negative adjectives, such as "unsafe".
const BEGINNINGS: &str = "una unc und une unf uns unt non ina inc ine inv";

const PLACEHOLDERS: &str = "null nil none undefined true false str string text int integer number bool \
    boolean bytes char varchar any object optional required secretstr secretstring pass redacted \
    hidden masked n/a na tbd";

/// What a name such as `PASSWORD_FILE` may be about, in place of the value.
const PROPERTIES: &str = "age at attempts changed count date days enabled endpoint env error expires \
    expiry field file hint id input label len length limit manager max min name path pattern policy \
    prompt regex required reset rules size strength timeout ttl type updated uri url version";

const CHINESE_PROPERTIES: &str = "学 學 管理器 策略 规则 长度 强度 提示";

/// What else a sentence about a password may give.
const OTHER_THINGS: &str = "account address email ext extension host hotline login network number \
    invoice order phone room server ssid ticket user username";
const CHINESE_OTHER_THINGS: &str =
    "用户名 账号 帐号 账户 电话 手机号 分机 客服 工单 错误码 房间 订单 尾号";

const CHINESE_AMOUNTS: &str = "报价 价格 预算 费用 金额";

/// What follows them is where a password is used, or whose it is.
const PREPOSITIONS: &str = "about after at before by for from in into of on since than to via with";
const CHINESE_PREPOSITIONS: [char; 5] = ['在', '给', '从', '对', '比'];

/// Words that, before a label, make the text a thing to do or a general remark.
const NOT_TELLING: &str = "a an any each every no change choose confirm create enter forgot forgotten \
    lost renew reset rotate send update";

const UNITS: &str = "attempts bits bytes characters chars days digits hours letters lines minutes \
    months seconds times tokens users weeks words years";

fn lists(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed.eq_ignore_ascii_case(word))
}

pub(super) fn is_joining(word: &str) -> bool {
    lists(JOINING, word)
}

pub(super) fn is_everyday(word: &str) -> bool {
    is_joining(word) || lists(REMARKS, word) || is_placeholder(word)
}

/// Whether "the password is `word`" describes the password. So does "case-sensitive".
pub(super) fn is_remark(word: &str) -> bool {
    let describes = |part: &str| is_everyday(part) || has_an_affix(part);
    let mut parts = word.split(['-', '/']);
    if parts.clone().count() > 2 { parts.any(is_joining) } else { parts.any(describes) }
}

pub(super) fn has_an_affix(word: &str) -> bool {
    let word = word.to_ascii_lowercase();
    ENDINGS.split(' ').any(|ending| word.ends_with(ending))
        || BEGINNINGS.split(' ').any(|beginning| word.starts_with(beginning))
}

pub(super) fn is_placeholder(word: &str) -> bool {
    lists(PLACEHOLDERS, word)
}

pub(super) fn is_property(word: &str) -> bool {
    lists(PROPERTIES, word)
}

pub(super) fn starts_with_a_chinese_property(text: &str) -> bool {
    CHINESE_PROPERTIES.split(' ').any(|property| text.starts_with(property))
}

/// Whether the words after a label turn to something other than its value.
pub(super) fn changes_the_subject(text: &str) -> bool {
    last_first(text).any(|word| is_property(word) && !lists(PREPOSITIONS, word))
        || last_first(text).take(2).any(|word| lists(OTHER_THINGS, word))
        || CHINESE_OTHER_THINGS.split(' ').any(|thing| text.contains(thing))
}

/// Whether the words before a number make it a sum of money.
pub(super) fn names_an_amount(text: &str) -> bool {
    CHINESE_AMOUNTS.split(' ').any(|amount| text.contains(amount))
}

/// Two words may follow it, as in "on my old".
pub(super) fn ends_with_a_preposition(text: &str) -> bool {
    last_first(text).take(3).any(|word| lists(PREPOSITIONS, word))
        || text.contains(CHINESE_PREPOSITIONS)
}

/// The English words of a text.
fn last_first(text: &str) -> impl Iterator<Item = &str> {
    text.rsplit(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty())
}

pub(super) fn is_not_telling(word: &str) -> bool {
    lists(NOT_TELLING, word)
}

/// Whether a number before `rest` is an amount.
pub(super) fn starts_with_a_unit(rest: &str) -> bool {
    let rest = rest.trim_start_matches(' ');
    let word = rest.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
    lists(UNITS, word) || rest.starts_with(['位', '个', '個', '天', '次', '年', '元', '秒'])
}
