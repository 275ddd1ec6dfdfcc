//! The names of holidays, and the words of lunar dates.

use jiff::civil::Weekday::{Monday, Sunday, Thursday};

use super::Word::{self, Holiday};
use crate::annual::Annual::{self, Easter, Fixed, Term};

const MOTHERS_DAY: Annual = Annual::weekday(5, 2, Sunday);
const FATHERS_DAY: Annual = Annual::weekday(6, 3, Sunday);
const THANKSGIVING: Annual = after_thanksgiving(0);

const fn after_thanksgiving(later: i8) -> Annual {
    Annual::Weekday { month: 11, nth: 4, weekday: Thursday, later }
}

/// A holiday, its day in other countries, and how the names of their zones begin.
#[rustfmt::skip]
pub(crate) const ELSEWHERE: &[(Annual, Annual, &str)] = &[
    (MOTHERS_DAY, Easter(-21), "Europe/London|Europe/Dublin"),
    (FATHERS_DAY, Annual::weekday(9, 1, Sunday), "Australia/|Pacific/Auckland"),
    (THANKSGIVING, Annual::weekday(10, 2, Monday), "Canada/|America/Toronto|America/Vancouver|\
        America/Edmonton|America/Winnipeg|America/Regina|America/Halifax|America/St_Johns"),
];

#[rustfmt::skip]
pub(super) const WORDS: &[(Word, &str)] = &[
    (Holiday(Fixed(1, 1)), "new year's day|new years day|new year's|new years|元旦|元旦节"),
    (Holiday(Annual::weekday(1, 3, Monday)), "mlk day|martin luther king day"),
    (Holiday(Fixed(2, 14)), "valentine's day|valentines day|valentine's|valentines|情人节"),
    (Holiday(Annual::weekday(2, 3, Monday)), "presidents day|presidents' day|president's day"),
    (Holiday(Fixed(3, 8)), "women's day|international women's day|妇女节|三八节|三八妇女节"),
    (Holiday(Fixed(3, 12)), "植树节"),
    (Holiday(Fixed(3, 17)), "st patrick's day|st. patrick's day|st patricks day|saint patrick's day|st paddy's day"),
    (Holiday(Easter(-47)), "shrove tuesday|pancake day|mardi gras"),
    (Holiday(Easter(-46)), "ash wednesday"),
    (Holiday(Easter(-21)), "mothering sunday"),
    (Holiday(Easter(-7)), "palm sunday"),
    (Holiday(Easter(-3)), "maundy thursday"),
    (Holiday(Easter(-2)), "good friday"),
    (Holiday(Easter(-1)), "easter saturday|holy saturday"),
    (Holiday(Easter(0)), "easter|easter sunday|easter day|复活节"),
    (Holiday(Easter(1)), "easter monday"),
    (Holiday(Fixed(4, 1)), "april fools|april fools day|april fools' day|april fool's day|愚人节"),
    (Holiday(Term(4, 48_100)), "qingming|清明|清明节"),
    (Holiday(Fixed(4, 22)), "earth day"),
    (Holiday(Fixed(5, 1)), "may day|五一|五一节|劳动节|五一劳动节"),
    (Holiday(Fixed(5, 4)), "青年节|五四青年节"),
    (Holiday(Fixed(5, 5)), "cinco de mayo"),
    (Holiday(MOTHERS_DAY), "mother's day|mothers day|mothers' day|母亲节"),
    (Holiday(Annual::weekday(5, -1, Monday)), "memorial day"),
    (Holiday(Fixed(6, 1)), "六一|儿童节|六一儿童节"),
    (Holiday(Fixed(6, 19)), "juneteenth"),
    (Holiday(FATHERS_DAY), "father's day|fathers day|fathers' day|父亲节"),
    (Holiday(Fixed(7, 1)), "canada day"),
    (Holiday(Fixed(7, 4)), "independence day"),
    (Holiday(Annual::weekday(9, 1, Monday)), "labor day"),
    (Holiday(Fixed(9, 10)), "教师节"),
    (Holiday(Fixed(10, 1)), "国庆|国庆节|十一国庆|十一国庆节"),
    (Holiday(Annual::weekday(10, 2, Monday)), "columbus day|canadian thanksgiving"),
    (Holiday(Fixed(10, 31)), "halloween|hallowe'en|万圣节|万圣夜"),
    (Holiday(Fixed(11, 5)), "bonfire night|guy fawkes night"),
    (Holiday(Fixed(11, 11)), "veterans day|veteran's day|remembrance day|双十一|双11"),
    (Holiday(THANKSGIVING), "thanksgiving|thanksgiving day|感恩节"),
    (Holiday(after_thanksgiving(1)), "black friday|黑色星期五"),
    (Holiday(after_thanksgiving(4)), "cyber monday"),
    (Holiday(Term(12, 219_400)), "冬至"),
    (Holiday(Fixed(12, 24)), "christmas eve|xmas eve|平安夜"),
    (Holiday(Fixed(12, 25)), "christmas|christmas day|xmas|xmas day|圣诞|圣诞节"),
    (Holiday(Fixed(12, 26)), "boxing day"),
    (Holiday(Fixed(12, 31)), "new year's eve|new years eve|nye|跨年夜"),

    (Holiday(Annual::lunar(1, 1)), "chinese new year|lunar new year|spring festival|春节|农历新年"),
    (Holiday(Annual::lunar(1, 15)), "lantern festival|元宵节"),
    (Holiday(Annual::lunar(2, 2)), "龙抬头|二月二"),
    (Holiday(Annual::lunar(5, 5)), "dragon boat festival|端午|端午节"),
    (Holiday(Annual::lunar(7, 7)), "qixi|七夕|七夕节"),
    (Holiday(Annual::lunar(7, 15)), "中元节"),
    (Holiday(Annual::lunar(8, 15)), "mid-autumn festival|mid autumn festival|moon festival|中秋|中秋节|八月十五"),
    (Holiday(Annual::lunar(9, 9)), "重阳|重阳节"),
    (Holiday(Annual::lunar(12, 8)), "腊八|腊八节"),
    (Holiday(Annual::lunar(12, -1)), "chinese new year's eve|lunar new year's eve|除夕|除夕夜|大年三十|年三十|大年夜"),

    (Word::Lunar, "农历|阴历|旧历|农历的"),
    (Word::LunarBirthday, "农历生日|农历生日是|农历生日:|阴历生日|阴历生日是|阴历生日:"),
    (Word::LeapMonth, "闰"),
    (Word::LunarMonth(1), "正月|大年"), (Word::LunarMonth(11), "冬月"), (Word::LunarMonth(12), "腊月"),
    (Word::FirstTen, "初"),

    // After a holiday, these make it what a thing is for, or part of a name.
    (Word::Topic, "的|礼物|礼品|礼盒|活动|假期|放假|海报|方案|晚会|促销|福利|值班表|安排|攻略|红包|计划|快乐|祝福|\
        贺卡|装饰|主题|文案|车票|机票|火车票|档|树|老人|粥|蒜|路|街|广场|小学|上河图|前夕|联欢|\
        限定|特惠|优惠|折扣|套餐|大促|礼包|礼券|团子|青团|月饼|粽子|彩蛋|灯笼|服装|道具|节目|征文|作文|手抄报|素材|专题|预算"),
    // Before a holiday, these do the same.
    (Word::Celebrate, "during|over|watch|celebrate|happy|merry|discuss|cancel|organise|organize|过|庆祝|迎接|准备|筹备|策划|讨论"),
];
