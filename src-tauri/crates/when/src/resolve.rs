//! Puts phrases on the calendar. Whatever does not exist there, such as February 30, is `None`.

use jiff::{
    SignedDuration, Span, ToSpan, ZonedDateTime,
    civil::{Date, DateTime, Time},
    tz::TimeZone,
};

use crate::{
    annual::Annual,
    context::Context,
    lunar::LunarDate,
    parse::Timed,
    repeat::{Frequency, Repeat, Rule, TimeOfDay},
    syntax::{
        Calendar, Clock, ClockEnd, Day, DayOfMonth, End, Field, Length, Meridiem, Moment, Part,
        Recurrence, Unit,
    },
    when::When,
    workdays::Workdays,
};

const HOUR: i64 = 60;
const DAY: i64 = 24 * HOUR;
/// February 29 can be eight years away.
const MONTHS_SEARCHED: i64 = 12 * 9;
const DAYS_SEARCHED: usize = 366 * 8;

impl Day {
    pub(crate) fn resolve(&self, today: Date, workdays: &Workdays) -> Option<Date> {
        match self {
            Self::Today => Some(today),
            Self::Shifted(day, length) => shift(day.resolve(today, workdays)?, *length, workdays),
            Self::OnOrAfter(day, weekday) => {
                let date = day.resolve(today, workdays)?;
                add_days(date, date.weekday().until(*weekday).into())
            }
            Self::InWeekOf { day, weekday, week_start } => {
                let date = day.resolve(today, workdays)?;
                add_days(
                    date,
                    (weekday.since(*week_start) - date.weekday().since(*week_start)).into(),
                )
            }
            Self::Calendar(calendar) => calendar.resolve(today, workdays),
            Self::Annual(annual, year) => annual.resolve(*year, today),
            Self::On(date) => Some(*date),
        }
    }

    /// Whether the words fit many days, as "Monday" and "May 5" do.
    pub(crate) fn comes_round(&self) -> bool {
        match self {
            Self::OnOrAfter(from, _) => **from == Self::Today,
            Self::Calendar(Calendar { year: Field::Open, month, day, .. }) => match month {
                Field::Exact(_) => true,
                // "The end of the month" is this month's.
                Field::Open => *day != DayOfMonth::Number(-1),
                Field::Away(_) => false,
            },
            Self::Annual(_, year) => *year == Field::Open,
            _ => false,
        }
    }

    /// Of the days that the words fit, the last that is not after `limit`.
    pub(crate) fn latest_by(&self, limit: Date, workdays: &Workdays) -> Option<Date> {
        // No two days that fit are less than a week apart.
        let earlier = limit.series((-7).days()).take(DAYS_SEARCHED / 7);
        earlier.map_while(|from| self.resolve(from, workdays)).find(|date| *date <= limit)
    }
}

impl Annual {
    fn resolve(self, year: Field, today: Date) -> Option<Date> {
        match (self, year) {
            (_, Field::Open) => self.next(today),
            (Self::Lunar { month, leap, day }, Field::Exact(year)) => {
                let day = if day == 30 { -1 } else { day };
                LunarDate { year: year.try_into().ok()?, month, leap, day }.to_date()
            }
            // 今年除夕 ends this lunar year, though it falls in the next solar one.
            (Self::Lunar { month: 11.., .. }, Field::Away(0)) => self.next(today),
            (_, Field::Exact(year)) => self.in_year(year.try_into().ok()?),
            (_, Field::Away(years)) => {
                self.in_year((i64::from(today.year()) + years).try_into().ok()?)
            }
        }
    }
}

impl Calendar {
    fn resolve(&self, today: Date, workdays: &Workdays) -> Option<Date> {
        let this_year = i64::from(today.year());
        let this_month = 12 * this_year + i64::from(today.month()) - 1;
        let in_month = |index: i64| {
            let (year, month) = (index.div_euclid(12), index.rem_euclid(12) + 1);
            let first = Date::new(year.try_into().ok()?, month.try_into().ok()?, 1).ok()?;
            self.day.resolve(first, workdays)
        };
        match (self.year, self.month) {
            (_, Field::Exact(month)) if !(1..=12).contains(&month) => None,
            (_, Field::Away(months)) => in_month(this_month + months),
            (Field::Exact(year), Field::Exact(month)) => in_month(12 * year + month - 1),
            (Field::Away(years), Field::Exact(month)) => {
                in_month(12 * (this_year + years) + month - 1)
            }
            (_, month) => (this_month..this_month + MONTHS_SEARCHED)
                .filter(|index| month == Field::Open || month == Field::Exact(index % 12 + 1))
                .filter_map(in_month)
                .filter(|date| self.weekday.is_none_or(|weekday| weekday == date.weekday()))
                .find(|date| *date >= today),
        }
    }
}

impl DayOfMonth {
    fn resolve(self, first: Date, workdays: &Workdays) -> Option<Date> {
        let last = first.last_of_month();
        let date = match self {
            Self::Number(day @ ..0) => add_days(last, day + 1)?,
            Self::Number(day) => add_days(first, day - 1)?,
            Self::Weekday(nth, weekday) => {
                first.nth_weekday_of_month(nth.try_into().ok()?, weekday).ok()?
            }
            Self::Workday(nth @ ..0) => workdays.add(last.tomorrow().ok()?, nth.max(-32))?,
            Self::Workday(nth) => workdays.add(first.yesterday().ok()?, nth.min(32))?,
        };
        (first..=last).contains(&date).then_some(date)
    }
}

impl Moment {
    /// On the user's clock, with its length, and as a fixed moment if it is one.
    pub(crate) fn timed(&self, cx: &Context) -> Option<Timed> {
        let timed = match (self.other_zone(), self.delay) {
            // The hours are real ones, even over a night on which the clocks change.
            (_, Some(delay)) if delay != 0 && self.minute().is_none() => {
                let from = Self { delay: Some(0), ..self.clone() }.resolve(cx.now, &cx.workdays)?;
                let from = Context { now: from.start(), ..cx.clone() }.instant()?;
                let moment = from.checked_add(SignedDuration::from_mins(delay)).ok()?;
                Timed::fixed(ZonedDateTime::new(moment, cx.zone.clone()), cx)?
            }
            (Some(zone), _) => {
                let mut now = cx.in_zone(zone)?.now;
                // "Tomorrow" is the user's, whatever the day is there.
                if matches!(self.day, Some(Day::Today | Day::Shifted(..)))
                    && now.date() != cx.now.date()
                {
                    now = cx.now.date().to_datetime(Time::midnight());
                }
                Timed::in_zone(self.resolve(now, &cx.workdays)?, zone, cx)?
            }
            (None, _) => self.resolve(cx.now, &cx.workdays)?.into(),
        };
        Some(Timed { minutes: self.length(), ..timed })
    }

    /// Its time of day, whichever day that falls on.
    pub(crate) fn time(&self) -> Option<Time> {
        let minutes = Span::new().try_minutes(self.minute()?.rem_euclid(DAY)).ok()?;
        Some(Time::midnight().wrapping_add(minutes))
    }

    /// A zone says nothing of a day with no time.
    fn other_zone(&self) -> Option<&TimeZone> {
        self.zone.as_ref().filter(|_| self.minute().is_some())
    }

    /// The minutes of a range. An end that could be am or pm is the first to come.
    fn length(&self) -> Option<u32> {
        let ClockEnd { hour, minute, meridiem, padded, part } = self.clock?.end?;
        let clock = Some(Clock { hour, minute, meridiem, padded, end: None });
        let (start, ends) = (self.minute()?, Self { clock, part, ..Self::default() }.readings());
        let lengths = ends.into_iter().map(|end| (end - start).rem_euclid(DAY));
        let is_open = hour == 12 && meridiem.is_none() && part.is_none() && !padded;
        let lengths = lengths.map(|length| if is_open { length % (12 * HOUR) } else { length });
        lengths.filter(|length| *length > 0).min()?.try_into().ok()
    }

    fn resolve(&self, now: DateTime, workdays: &Workdays) -> Option<When> {
        let today = now.date();
        let date = self.day.as_ref().map_or(Some(today), |day| day.resolve(today, workdays))?;
        let present = minute_of_day(now);
        let Some(mut minute) = self.minute() else {
            return match self.delay {
                Some(delay) => at_minute(date, present + delay),
                None => When::new(date, None),
            };
        };
        if self.day.is_none() {
            minute = minute.rem_euclid(DAY);
        }
        if date == today && minute < present {
            match (self.clock, &self.day) {
                // "Tonight", said after the hour that stands for it, is still today.
                (None, Some(_)) => return When::new(date, None),
                (None, None) if present < minute + 3 * HOUR => return When::new(date, None),
                _ if self.may_mean_evening(minute) && minute + 12 * HOUR >= present => {
                    minute += 12 * HOUR;
                }
                (_, None) => minute += DAY,
                // "Friday 3pm", said on a Friday evening.
                (_, Some(Day::OnOrAfter(from, _))) if **from == Day::Today => minute += 7 * DAY,
                _ => {}
            }
        }
        at_minute(date, minute + self.delay.unwrap_or(0))
    }

    /// Said in the afternoon, "at 8" is this evening, but "at 11" is tomorrow morning.
    fn may_mean_evening(&self, minute: i64) -> bool {
        let latest = if self.day.is_some() { 12 } else { 10 };
        let open = |clock: Clock| clock.meridiem.is_none() && !clock.padded && clock.hour > 0;
        self.clock.is_some_and(open)
            && self.part.is_none()
            && self.hint.is_none()
            && (6 * HOUR..latest * HOUR).contains(&minute)
            // "8-1" is a morning, since as an evening it would run past midnight.
            && self.length().is_none_or(|length| minute + i64::from(length) <= 12 * HOUR)
    }

    /// Minutes from the start of the day; more than a day's for the small hours of its night.
    fn minute(&self) -> Option<i64> {
        match self.clock {
            Some(clock) => Some(HOUR * self.hour(clock) + clock.minute),
            None => self.part.map(|part| HOUR * part.usual_hour()),
        }
    }

    fn hour(&self, Clock { hour, meridiem, padded, .. }: Clock) -> i64 {
        let half_day = |meridiem| hour % 12 + if meridiem == Meridiem::Pm { 12 } else { 0 };
        let at_night = matches!(self.part, Some(Part::Evening | Part::Night | Part::LateNight));
        match (meridiem, self.part) {
            _ if hour > 12 => hour,
            (Some(Meridiem::Am), _) if at_night && hour % 12 < 6 => 24 + hour % 12,
            (Some(meridiem), _) => half_day(meridiem),
            (_, Some(Part::Dawn)) => hour % 12,
            (_, Some(Part::Morning)) => hour,
            (_, Some(Part::Noon)) if hour >= 10 => hour,
            (_, Some(Part::Evening)) if (1..12).contains(&hour) => hour + 12,
            _ if at_night && hour % 12 < 5 => 24 + hour % 12,
            (_, Some(_)) => half_day(Meridiem::Pm),
            _ if padded || hour % 12 == 0 => hour,
            _ => half_day(self.hint.unwrap_or(if hour < 7 { Meridiem::Pm } else { Meridiem::Am })),
        }
    }
}

impl Part {
    fn usual_hour(self) -> i64 {
        match self {
            Self::Dawn => 6,
            Self::Morning => 9,
            Self::Noon => 12,
            Self::Afternoon => 15,
            Self::Evening => 18,
            Self::Night => 20,
            Self::LateNight => 23,
        }
    }
}

impl Recurrence {
    /// The repeat, on the clock of its own zone, and its first occurrence.
    pub(crate) fn resolve(&self, cx: &Context) -> Option<(Repeat, Timed)> {
        // The zone of "8am and 5pm EST" is that of both.
        let zone =
            std::iter::once(&self.start).chain(&self.more_times).find_map(Moment::other_zone);
        let (repeat, first) = match zone {
            Some(zone) => {
                let (repeat, first) = self.on_the_clock_of(&cx.in_zone(zone)?)?;
                (repeat, Timed::in_zone(first, zone, cx)?)
            }
            None => self.on_the_clock_of(cx).map(|(repeat, first)| (repeat, first.into()))?,
        };
        Some((repeat, Timed { minutes: self.start.length(), ..first }))
    }

    fn on_the_clock_of(&self, cx: &Context) -> Option<(Repeat, When)> {
        let (now, workdays, mut rule) = (cx.now, &cx.workdays, self.rule.clone());
        // "Mid-Autumn Festival, every year" keeps to the holiday, not to this year's date for it.
        if let Some(Day::Annual(annual, _)) = self.start.day
            && rule.frequency == Frequency::Yearly
            && rule.is_plain()
        {
            rule = Rule { count: rule.count, ..annual.rule(rule.interval)? };
        }
        if !self.more_times.is_empty() {
            rule = rule.at_times(&self.times()?)?;
        }
        let first = self.first(&Repeat::new(&rule.to_string(), false).ok()?, cx)?;
        rule.until = match &self.end {
            // "From December until March" ends in the March after that December.
            Some(End::Until(end))
                if self.start.day.is_some() && end.day.as_ref()?.is_open_date() =>
            {
                Some(end.resolve(first.start(), workdays)?)
            }
            Some(End::Until(end)) => Some(end.resolve(now, workdays)?),
            Some(End::Lasting(length)) => {
                Some(When::new(shift(first.date(), length.plus(-1, Unit::Day), workdays)?, None)?)
            }
            None => None,
        };
        let repeat = Repeat::new(&rule.to_string(), self.after_completion).ok()?;
        rule.until.is_none_or(|until| first.start() <= until.end()).then_some((repeat, first))
    }

    /// A list is taken to run through the day, which settles an hour that could be either.
    fn times(&self) -> Option<Vec<TimeOfDay>> {
        let mut start = self.start.clone();
        // In "every morning and evening at 8", the hour is that of both.
        if let [Moment { part: Some(Part::Evening | Part::Night), clock: Some(clock), .. }] =
            self.more_times[..]
            && start.part == Some(Part::Morning)
            && clock.fits_both_ends()
        {
            start.clock.get_or_insert(clock);
        }
        let mut minutes = vec![start.minute()?];
        for time in &self.more_times {
            let previous = *minutes.last()?;
            let later = time.readings().into_iter().find(|minute| *minute > previous);
            minutes.push(later.or(time.minute())?);
        }
        if minutes[0] >= minutes[1] {
            minutes[0] = self.start.readings().into_iter().min()?;
        }
        let on_the_clock = |minute: i64| {
            let minute = minute.rem_euclid(DAY);
            Some(((minute / HOUR).try_into().ok()?, (minute % HOUR).try_into().ok()?))
        };
        minutes.into_iter().map(on_the_clock).collect()
    }

    fn first(&self, repeat: &Repeat, cx: &Context) -> Option<When> {
        let (now, workdays) = (cx.now, &cx.workdays);
        let (start, today) = (&self.start, now.date());
        let date = start.day.as_ref().map_or(Some(today), |day| day.resolve(today, workdays))?;
        if repeat.names_hours() {
            return if date == today {
                repeat.upcoming(now, workdays)
            } else {
                repeat.first(When::Day(date), workdays)
            };
        }
        let from = match start.minute() {
            _ if start.delay.is_some() => start.resolve(now, workdays)?,
            Some(minute) => at_minute(date, minute.rem_euclid(DAY))?,
            None if self.rule.frequency == Frequency::Hourly && date == today => {
                at_minute(date, HOUR * (i64::from(now.hour()) + 1))?
            }
            None => When::new(date, None)?,
        };
        let passed = start.day.is_none() && minute_of_day(from.end()) < minute_of_day(now);
        let from = if passed && from.date() == today { from.on(add_days(today, 1)?) } else { from };
        repeat.first(from, workdays)
    }
}

impl Moment {
    /// Its minute of the day when an open hour is read as am, and when it is read as pm.
    fn readings(&self) -> Vec<i64> {
        let with = |hint| Self { hint: Some(hint), ..self.clone() }.minute();
        [Meridiem::Am, Meridiem::Pm].into_iter().filter_map(with).collect()
    }
}

fn minute_of_day(moment: DateTime) -> i64 {
    HOUR * i64::from(moment.hour()) + i64::from(moment.minute())
}

fn at_minute(date: Date, minute: i64) -> Option<When> {
    let time = Time::midnight().wrapping_add(Span::new().try_minutes(minute.rem_euclid(DAY)).ok()?);
    When::new(add_days(date, minute.div_euclid(DAY))?, Some(time))
}

fn shift(date: Date, length: Length, workdays: &Workdays) -> Option<Date> {
    let date = date.checked_add(Span::new().try_months(length.months).ok()?).ok()?;
    workdays.add(add_days(date, length.days)?, length.workdays)
}

fn add_days(date: Date, days: i64) -> Option<Date> {
    date.checked_add(Span::new().try_days(days).ok()?).ok()
}
