//! Dates and repeats in a file. Words go to `when`; this adds zones, machines' spellings, and the
//! question of whether the file puts the day or the month first.

mod fields;
mod plans;

use std::collections::HashMap;

use base::{Error, Result, shorten, text};
use jiff::{
    Span, SpanTotal, Timestamp, Unit, ZonedDateTime,
    civil::{Date, DateTime, Time, date},
    fmt::temporal::Pieces,
    tz::TimeZone,
};
use unicode_normalization::UnicodeNormalization;
use when::{Context, DateOrder, Repeat, When};

use crate::draft::Draft;

const AFTER_COMPLETION: &str = ";FROM=COMPLETION";
const SPREADSHEET_EPOCH: Date = date(1899, 12, 30);
const LONGEST_TASK: u32 = 24 * 60;
const LONGEST_DATE: usize = 600;

/// A date or time as its file gives it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Moment {
    Day(Date),
    Local(DateTime),
    Zoned(ZonedDateTime),
}

impl Moment {
    /// ISO 8601, with or without its punctuation.
    pub(crate) fn iso(text: &str) -> Option<Self> {
        let text = text.replace(" UTC", "Z").replace(" +", "+");
        let text =
            if text.contains(':') { text.replace(" -0", "-0").replace(" -1", "-1") } else { text };
        // Programs write the year 1 for "no date", and a change of zone could take it to the year 0.
        let pieces = Pieces::parse(&text).ok().filter(|pieces| pieces.date().year() > 1)?;
        let Some(time) = pieces.time() else { return Some(Self::Day(pieces.date())) };
        let local = Self::Local(pieces.date().to_datetime(time));
        let zone = pieces.to_numeric_offset().map(TimeZone::fixed);
        Some(local.in_zone(zone.or(pieces.to_time_zone().ok()?).as_ref()))
    }

    /// Takes a time that has no zone to be in `zone`.
    pub(crate) fn in_zone(self, zone: Option<&TimeZone>) -> Self {
        match (&self, zone) {
            (Self::Local(at), Some(zone)) => {
                at.to_zoned_datetime(zone.clone()).map_or(self, Self::Zoned)
            }
            _ => self,
        }
    }

    /// What the clocks of `zone` show, to the minute.
    pub(crate) fn when(&self, zone: &TimeZone) -> When {
        let at = match self {
            Self::Day(day) => return When::Day(*day),
            Self::Local(at) => *at,
            Self::Zoned(at) => zone.to_datetime(at.timestamp()),
        };
        When::At(at.date().at(at.hour(), at.minute(), 0, 0))
    }

    pub(crate) fn timestamp(&self, zone: &TimeZone) -> Option<Timestamp> {
        match self {
            Self::Day(day) => zone.to_timestamp((*day).into()).ok(),
            Self::Local(at) => zone.to_timestamp(*at).ok(),
            Self::Zoned(at) => Some(at.timestamp()),
        }
    }
}

impl From<When> for Moment {
    fn from(when: When) -> Self {
        match when {
            When::Day(day) => Self::Day(day),
            When::At(at) => Self::Local(at),
        }
    }
}

/// A moment, and for how many minutes it goes on.
type Stretch = (Moment, Option<u32>);

pub(crate) struct Dates {
    pub zone: TimeZone,
    pub today: Date,
    /// By the names that the file gives them.
    pub defined_zones: HashMap<String, TimeZone>,
    context: Context,
    /// The first date that could be read both ways, with its line.
    doubtful: Option<(u32, String)>,
    saw_day_first: bool,
    saw_month_first: bool,
}

impl Dates {
    pub(crate) fn new(now: &ZonedDateTime, order: DateOrder) -> Self {
        Self {
            zone: now.time_zone().clone(),
            today: now.date(),
            defined_zones: HashMap::new(),
            context: Context::new(now, order),
            doubtful: None,
            saw_day_first: false,
            saw_month_first: false,
        }
    }

    /// The order that the dates read so far show, or `None` when it made no difference to them.
    pub(crate) fn order_shown(&self) -> Result<Option<DateOrder>> {
        match (&self.doubtful, self.saw_day_first, self.saw_month_first) {
            (None, ..) => Ok(None),
            (_, true, false) => Ok(Some(DateOrder::DayFirst)),
            (_, false, true) => Ok(Some(DateOrder::MonthFirst)),
            (Some((line, value)), ..) => Err(Error::new(
                "ambiguous_dates",
                text!(
                    "Line {line} has the date “{value}”, and the file does not show whether the day or the month comes first.",
                    "第 {line} 行的日期是“{value}”，无法从文件判断是日在前还是月在前。"
                ),
                text!(
                    "Choose whether the day or the month comes first. On the command line, add --date-order day-first or --date-order month-first.",
                    "请指定日期顺序。在命令行中可加上 --date-order day-first（日在前）或 --date-order month-first（月在前）。"
                ),
            )),
        }
    }

    /// Reads a date in any spelling. One that cannot be read is kept in the draft's notes.
    pub(crate) fn moment(&mut self, draft: &mut Draft, label: &str, text: &str) -> Option<Moment> {
        self.stretch(draft, label, text).map(|(moment, _)| moment)
    }

    /// The day that a text names, if any, without counting it among the file's dates.
    pub(crate) fn peek(&self, text: &str) -> Option<Date> {
        self.scratch().when(&mut Draft::default(), "", text).map(When::date)
    }

    fn scratch(&self) -> Self {
        Self {
            zone: self.zone.clone(),
            defined_zones: HashMap::new(),
            context: self.context.clone(),
            doubtful: None,
            ..*self
        }
    }

    /// A moment, with the length if it is a range of times.
    fn stretch(&mut self, draft: &mut Draft, label: &str, text: &str) -> Option<Stretch> {
        let iso = |text: &str| Moment::iso(text).filter(|_| !ends_in_range(text));
        let read = iso(text).or_else(|| unix_time(text)).map(|moment| (moment, None));
        let read = read.or_else(|| {
            let plain = self.settle_order(draft, text)?;
            if let Some(moment) = iso(&plain) {
                return Some((moment, None));
            }
            let serial = spreadsheet_serial(&plain);
            let read = serial.map(|it| (it.into(), None)).or_else(|| self.words(draft, &plain))?;
            let may_be_offset = Moment::iso(text).is_some();
            if serial.is_some() || may_be_offset || !names_year(&plain) {
                report_reading(draft, text, read.0.when(&self.zone));
            }
            Some(read)
        });
        draft.check(label, text, read)
    }

    pub(crate) fn when(&mut self, draft: &mut Draft, label: &str, text: &str) -> Option<When> {
        self.moment(draft, label, text).map(|moment| moment.when(&self.zone))
    }

    pub(crate) fn day(&mut self, draft: &mut Draft, label: &str, text: &str) -> Option<Date> {
        let when = self.when(draft, label, text)?;
        if when.start() != when.date().into() {
            draft.keep(label, &when.spelt());
        }
        Some(when.date())
    }

    pub(crate) fn stamp(
        &mut self,
        draft: &mut Draft,
        label: &str,
        text: &str,
    ) -> Option<Timestamp> {
        let read = self.moment(draft, label, text)?.timestamp(&self.zone);
        draft.check(label, text, read)
    }

    /// Words are in doubt too when the order changes their meaning.
    fn words(&mut self, draft: &Draft, text: &str) -> Option<Stretch> {
        let read = |order| {
            let read = when::parse_moment(text, &Context { order, ..self.context.clone() }).ok()?;
            Some((read.fixed.map_or(read.when.into(), Moment::Zoned), read.minutes))
        };
        let (day_first, month_first) = (read(DateOrder::DayFirst), read(DateOrder::MonthFirst));
        if day_first != month_first {
            self.doubtful.get_or_insert_with(|| (draft.item.line, shorten(text, 60)));
        }
        if self.context.order == DateOrder::DayFirst { day_first } else { month_first }
    }

    /// Notes what a date such as 25/03/2027 shows about the order, and rewrites it year first.
    /// `None` when the text is too long to be a date.
    fn settle_order(&mut self, draft: &Draft, text: &str) -> Option<String> {
        let text: String = (text.len() <= LONGEST_DATE).then(|| text.nfkc().collect())?;
        let words = text.split(' ').map(|word| {
            let end = word.find(['T', ',']).unwrap_or(word.len());
            let Some((first, second, year)) = numeric_date(&word[..end]) else {
                return word.into();
            };
            self.saw_day_first |= first > 12;
            self.saw_month_first |= second > 12;
            if first <= 12 && second <= 12 && first != second {
                self.doubtful.get_or_insert_with(|| (draft.item.line, shorten(&text, 60)));
            }
            let day_first = first > 12 || second <= 12 && self.context.order == DateOrder::DayFirst;
            let (day, month) = if day_first { (first, second) } else { (second, first) };
            let rest = word[end..].trim_start_matches(',');
            year.map_or(word.into(), |year| format!("{year:04}-{month:02}-{day:02}{rest}"))
        });
        Some(words.collect::<Vec<String>>().join(" "))
    }
}

/// ISO 8601 would take the end of 2027-01-15 10:00-11:30 for a UTC offset.
fn ends_in_range(text: &str) -> bool {
    let time = |text| Time::strptime("%H:%M", text).ok();
    let ends = text.rsplit_once(' ').and_then(|(_, times)| times.split_once('-'));
    ends.and_then(|(start, end)| time(start).zip(time(end))).is_some_and(|(start, end)| start < end)
}

pub(crate) fn minutes(span: Span) -> Option<i32> {
    let minutes = span.total(SpanTotal::from(Unit::Minute).days_are_24_hours()).ok()?;
    i32::try_from(minutes.round() as i64).ok()
}

/// The minutes, if a task can be that long.
pub(crate) fn length(minutes: i32) -> Option<u32> {
    u32::try_from(minutes).ok().filter(|minutes| (1..=LONGEST_TASK).contains(minutes))
}

/// The two leading numbers and the year of 25/03, 25.03.27 or 03-25-2027.
fn numeric_date(word: &str) -> Option<(u16, u16, Option<u16>)> {
    let separator = word.chars().find(|c| matches!(c, '/' | '.' | '-'))?;
    let parts: Vec<_> = word.trim_end_matches('.').split(separator).collect();
    let day_or_month = |part: &str| part.parse().ok().filter(|number| (1..=31).contains(number));
    let (first, second, year) = match parts[..] {
        [first, second] if separator == '/' => (first, second, None),
        [first, second, year] => (first, second, Some(year)),
        _ => return None,
    };
    let year = match year.map(|year| (year.len(), year.parse::<u16>())) {
        None => None,
        Some((2, Ok(year))) => Some(year + if year < 70 { 2000 } else { 1900 }),
        Some((4, Ok(year))) => Some(year),
        Some(_) => return None,
    };
    let (first, second) = (day_or_month(first)?, day_or_month(second)?);
    (first <= 12 || second <= 12).then_some((first, second, year))
}

pub(crate) fn names_year(text: &str) -> bool {
    text.split(|c: char| !c.is_numeric()).any(|digits| digits.chars().count() >= 4)
}

fn unix_time(text: &str) -> Option<Moment> {
    let at = match text.len() {
        9 | 10 => Timestamp::from_second(text.parse().ok()?),
        13 => Timestamp::from_millisecond(text.parse().ok()?),
        _ => return None,
    };
    Some(Moment::Zoned(at.ok()?.to_zoned_datetime(TimeZone::UTC)))
}

/// A date cell that lost its formatting holds days since 1899. These span 1982 to 2119.
fn spreadsheet_serial(text: &str) -> Option<When> {
    let days =
        text.replace(',', ".").parse::<f64>().ok().filter(|days| (3e4..8e4).contains(days))?;
    let minutes = Span::new().try_minutes((days * 24.0 * 60.0).round() as i64).ok()?;
    let at = DateTime::from(SPREADSHEET_EPOCH).checked_add(minutes).ok()?;
    Some(if days.fract() == 0.0 { When::Day(at.date()) } else { When::At(at) })
}

fn report_reading(draft: &mut Draft, text: &str, read: When) {
    let (text, read) = (shorten(text, 60), read.spelt());
    draft.warnings.push(text!("“{text}” was read as {read}.", "“{text}”已按 {read} 导入。"));
}

/// An RRULE has no way to count from completion, so [`read_rule`] knows one more part.
pub(crate) fn spell_rule(repeat: &Repeat) -> String {
    format!("{}{}", repeat.rule(), if repeat.after_completion() { AFTER_COMPLETION } else { "" })
}

pub(crate) fn read_rule(text: &str) -> Option<Repeat> {
    let rule = text.to_ascii_uppercase();
    Repeat::new(&rule.replace(AFTER_COMPLETION, ""), rule.contains(AFTER_COMPLETION)).ok()
}

pub(crate) fn local_day(at: Timestamp, now: &ZonedDateTime) -> Date {
    now.time_zone().to_datetime(at).date()
}
