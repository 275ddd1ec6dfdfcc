//! The names of time zones. People write EST all year, so a name means its region's clock.

use super::Word::{self, Zone};

#[rustfmt::skip]
pub(super) const WORDS: &[(Word, &str)] = &[
    (Zone("UTC"), "utc|gmt|世界时|协调世界时"),
    (Zone("America/New_York"), "est|edt|et|eastern|eastern standard time|eastern daylight time|美东"),
    (Zone("America/Chicago"), "cst|cdt|ct|central|central standard time|central daylight time"),
    (Zone("America/Denver"), "mst|mdt|mt|mountain|mountain standard time|mountain daylight time"),
    (Zone("America/Los_Angeles"), "pst|pdt|pt|pacific|pacific standard time|pacific daylight time|美西"),
    (Zone("America/Anchorage"), "akst|akdt"), (Zone("Pacific/Honolulu"), "hst"),
    (Zone("America/Sao_Paulo"), "brt"), (Zone("Europe/London"), "bst"),
    (Zone("Europe/Paris"), "cet|cest"), (Zone("Europe/Athens"), "eet|eest"),
    (Zone("Europe/Moscow"), "msk"), (Zone("Africa/Johannesburg"), "sast"),
    (Zone("Asia/Kolkata"), "ist"), (Zone("Asia/Singapore"), "sgt"), (Zone("Asia/Hong_Kong"), "hkt"),
    (Zone("Asia/Shanghai"), "china standard time"), (Zone("Asia/Tokyo"), "jst"), (Zone("Asia/Seoul"), "kst"),
    (Zone("Australia/Perth"), "awst"), (Zone("Australia/Adelaide"), "acst|acdt"),
    (Zone("Australia/Sydney"), "aest|aedt|aet"), (Zone("Pacific/Auckland"), "nzst|nzdt|nzt"),
    (Zone("America/Halifax"), "ast|adt"), (Zone("Africa/Lagos"), "wat"), (Zone("Asia/Karachi"), "pkt"),
    (Zone("Asia/Jakarta"), "wib"), (Zone("Asia/Kuala_Lumpur"), "myt"), (Zone("Asia/Manila"), "pht"),
    (Word::Ambiguous, "ct|mt|pt|eastern|central|mountain|pacific"),
    (Word::Continent, "africa|america|asia|atlantic|australia|europe|pacific"),
    (Word::Decoy, "ct scan|pt session|pt appointment|pt appt|pt exercises"),
];

/// An abbreviation, and the zone that it means to those who live there.
pub(crate) const AT_HOME: &[(&str, &str)] = &[
    ("cst", "Asia/Shanghai"),
    ("cst", "Asia/Taipei"),
    ("ist", "Europe/Dublin"),
    ("ist", "Asia/Jerusalem"),
    ("mst", "America/Phoenix"),
    ("aest", "Australia/Brisbane"),
];

/// Each is a zone with "time" or 时间 after it.
#[rustfmt::skip]
pub(super) const PLACES: &[(&str, &str)] = &[
    ("UTC", "格林尼治|格林威治"),
    ("America/New_York", "eastern|us eastern|east coast|new york|ny|nyc|boston|美东|美国东部|东部|纽约|华盛顿"),
    ("America/Toronto", "toronto|多伦多"),
    ("America/Chicago", "central|us central|chicago|美中|美国中部|芝加哥"),
    ("America/Denver", "mountain|denver"),
    ("America/Los_Angeles", "pacific|us pacific|west coast|california|la|los angeles|sf|san francisco|seattle|\
        美西|美国西部|太平洋|加州|洛杉矶|旧金山|西雅图"),
    ("America/Vancouver", "vancouver|温哥华"),
    ("America/Sao_Paulo", "sao paulo|são paulo|圣保罗"),
    ("Pacific/Honolulu", "hawaii|夏威夷"),
    ("Europe/London", "uk|london|british|英国|伦敦"),
    ("Europe/Dublin", "irish|dublin"),
    ("Europe/Paris", "central european|paris|french|amsterdam|madrid|rome|zurich|stockholm|中欧|欧洲中部|巴黎|法国"),
    ("Europe/Berlin", "berlin|german|germany|柏林|德国"),
    ("Europe/Moscow", "moscow|莫斯科"),
    ("Asia/Dubai", "dubai|迪拜"),
    ("Asia/Kolkata", "india|delhi|mumbai|bangalore|印度"),
    ("Asia/Bangkok", "bangkok|曼谷|泰国"),
    ("Asia/Singapore", "singapore|新加坡"),
    ("Asia/Shanghai", "china|beijing|shanghai|北京|中国|上海|国内"),
    ("Asia/Hong_Kong", "hong kong|hk|香港"),
    ("Asia/Taipei", "taipei|taiwan|台北|台湾"),
    ("Asia/Tokyo", "japan|tokyo|日本|东京"),
    ("Asia/Seoul", "korea|seoul|韩国|首尔"),
    ("Australia/Sydney", "sydney|melbourne|悉尼|墨尔本"),
    ("Pacific/Auckland", "new zealand|nz|auckland|新西兰|奥克兰"),
];
