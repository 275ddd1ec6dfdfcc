//! What is usual in each region, from the week and time data of Unicode's CLDR 48.

use super::{Clock, WeekStart};

const SATURDAY_FIRST: &str = "AF BH DJ DZ EG IQ IR JO KW LY OM QA SD SY";
const SUNDAY_FIRST: &str = "AG AS BD BR BS BT BW BZ CA CO DM DO ET GT GU HK HN ID IL IN IS JM JP KE \
    KH KR LA MH MM MO MT MX MZ NI NP PA PE PH PK PR PT PY SA SG SV TH TT TW UM US VE VI WS YE ZA ZW";
const TWELVE_HOUR: &str = "AE AG AL AR AS AU BB BD BH BM BN BO BS BT CA CL CO CR CU CY DJ DM DO DZ \
    EC EG EH ER ET FJ FM GD GH GM GR GT GU GY HK HN IN IQ JM JO KH KI KN KP KR KW KY LB LC LR LS LY \
    MH MO MP MR MW MX MY NA NI NZ OM PA PE PG PH PK PR PS PW PY QA SA SB SD SG SL SO SS SV SY SZ TC \
    TD TN TO TT TW UM US UY VC VE VG VI VU WS YE ZM";

pub(super) fn week_start(locale: &str) -> WeekStart {
    match region(locale) {
        Some(region) if lists(SATURDAY_FIRST, region) => WeekStart::Saturday,
        Some(region) if lists(SUNDAY_FIRST, region) => WeekStart::Sunday,
        _ => WeekStart::Monday,
    }
}

pub(super) fn clock(locale: &str) -> Option<Clock> {
    let region = region(locale)?;
    let is_french_canadian = locale.starts_with("fr") && region == "CA";
    let has_twelve = lists(TWELVE_HOUR, region) && !is_french_canadian;
    Some(if has_twelve { Clock::TwelveHour } else { Clock::TwentyFourHour })
}

/// Of a BCP 47 or POSIX locale, such as `zh-Hant-TW` or `en_GB.UTF-8`.
fn region(locale: &str) -> Option<&str> {
    let name = locale.split(['.', '@']).next()?;
    name.split(['-', '_']).skip(1).find(|subtag| subtag.len() == 2)
}

fn lists(regions: &str, region: &str) -> bool {
    regions.split(' ').any(|listed| listed.eq_ignore_ascii_case(region))
}
