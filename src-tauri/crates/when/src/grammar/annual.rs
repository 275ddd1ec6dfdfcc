//! Holidays and lunar dates: Easter Sunday, 明年中秋节, 农历闰六月初八.

use jiff::civil::Date;

use super::{Parser, require};
use crate::{
    annual::Annual,
    lexer::{ELSEWHERE, Kind, Word},
    lunar::LunarMonth,
    repeat::Rule,
    syntax::{Day, Field, Needs, Unit},
};

const MOST_DAYS: usize = 6;

impl Parser<'_> {
    pub(super) fn annual_day(&mut self) -> Option<(Day, Needs)> {
        let before = *self;
        let marked = self.follows(Word::LunarBirthday) | self.eat(Word::Lunar);
        let year = self.year_before();
        if let Some(date) = self.attempt(|p| p.lunar_date(marked)) {
            return Some((Day::Annual(date, year.unwrap_or(Field::Open)), Needs::Nothing));
        }
        if marked && let Some(date) = self.attempt(Self::next_lunar_day) {
            return Some((Day::On(date), Needs::Nothing));
        }
        if let Some(date) = self.attempt(Self::day_of_a_near_month) {
            return Some((Day::On(date), Needs::Nothing));
        }
        let chinese = self.at_han();
        if !chinese {
            self.pointer();
        }
        let ambiguous = sees!(self, Word::Ambiguous);
        let holiday = self.holiday()?;
        let year = year.or_else(|| self.year_after()).unwrap_or(Field::Open);
        let is_topic = before.follows(Word::For)
            || before.follows(Word::Celebrate)
            || sees!(self, Word::Topic);
        let needs = if is_topic {
            Needs::Field
        } else if chinese && before.begins_clause() && !ambiguous {
            Needs::Nothing
        } else {
            Needs::End
        };
        Some((Day::Annual(holiday, year), needs))
    }

    /// Whether no Chinese word runs on into this place, but for one that brings in a date.
    fn begins_clause(&self) -> bool {
        !self.is_glued()
            || self.previous().is_none_or(|last| last.kind != Kind::Han)
            || self.follows_any(|word| {
                matches!(word, Word::Subject | Word::Remind | Word::LeadIn | Word::On | Word::By)
            })
    }

    fn holiday(&mut self) -> Option<Annual> {
        let holiday = take!(self, Word::Holiday(holiday) => holiday)?;
        let home = self.cx.zone.iana_name().unwrap_or_default();
        let local = ELSEWHERE.iter().find(|(usual, _, zones)| {
            *usual == holiday && zones.split('|').any(|zone| home.starts_with(zone))
        });
        Some(local.map_or(holiday, |(_, local, _)| *local))
    }

    /// With no 农历 before it, a date is lunar if its month or its day has a lunar name.
    fn lunar_date(&mut self, marked: bool) -> Option<Annual> {
        let marked = self.eat(Word::Lunar) || marked;
        let leap = self.eat(Word::LeapMonth);
        let in_digits = self.at_digits();
        let named = take!(self, Word::LunarMonth(month) => month);
        let month = named.or_else(|| {
            let month = self.number().filter(|month| (1..=12).contains(month))?;
            self.expect(Word::MonthMark).map(|()| month as i8)
        })?;
        let has_lunar_day = !in_digits && sees!(self, Word::FirstTen | Word::HanTens(_));
        let day = self.lunar_day()?;
        // 四月廿三日 is an old way to write a solar date.
        let has_lunar_day = !self.eat(Word::DayMark) && has_lunar_day;
        let marked = marked || self.attempt(Self::lunar_suffix).is_some();
        require(marked || leap || named.is_some() || has_lunar_day)?;
        Some(Annual::Lunar { month, leap, day })
    }

    /// The 农历 of 3月15（农历）, but not of 3月15日 农历二月初八, where it begins another date.
    fn lunar_suffix(&mut self) -> Option<()> {
        let bracket = self.mark("(").is_some();
        self.expect(Word::Lunar)?;
        if bracket {
            return self.mark(")").map(|_| ());
        }
        require(
            self.ends_clause()
                && !self.ahead(Self::month)
                && !sees!(self, Word::LunarMonth(_) | Word::LeapMonth),
        )
    }

    /// 下月初八, which is not 下月初.
    fn day_of_a_near_month(&mut self) -> Option<Date> {
        let months = usize::try_from(self.units_away(Unit::Month)?).ok()?;
        require(self.ahead(|p| p.expect(Word::FirstTen).filter(|()| !p.at_digits())))?;
        let day = self.lunar_day().filter(|_| !self.number_goes_on())?;
        LunarMonth::onwards(self.cx.now.date()).nth(months)?.day(day.into())
    }

    /// 初八, 廿三, 15
    fn lunar_day(&mut self) -> Option<i8> {
        self.attempt(|p| {
            let day = if p.eat(Word::FirstTen) {
                // One character, since the hour may follow at once: 初八十点.
                take!(p, Word::HanDigit(day) | Word::HanPower(day @ 10) => day)
                    .or_else(|| Some(p.digits()?.0))
                    .filter(|day| *day <= 10)?
            } else {
                p.number()?
            };
            ((1..=30).contains(&day) && !sees!(p, Word::Measure)).then_some(day as i8)
        })
    }

    /// The 十五 of 农历十五, in whichever month has it next.
    fn next_lunar_day(&mut self) -> Option<Date> {
        let day = self.lunar_day().filter(|_| !sees!(self, Word::MonthMark))?;
        self.eat(Word::DayMark);
        let today = self.cx.now.date();
        let mut days = LunarMonth::onwards(today).filter_map(|month| month.day(day.into()));
        days.find(|date| *date >= today)
    }

    /// The day of a yearly repeat.
    pub(super) fn annual_rule(&mut self, interval: i16) -> Option<Rule> {
        match self.annual_day()? {
            (Day::Annual(annual, Field::Open), _) => annual.rule(interval),
            _ => None,
        }
    }

    /// 农历每年八月初三, 每月初一和十五, 每逢农历十五
    pub(super) fn lunar_repeat(&mut self) -> Option<Rule> {
        let marked = self.eat(Word::Lunar);
        self.expect(Word::Every)?;
        if self.eat(Word::YearMark) {
            self.eat(Word::Of);
            return self.lunar_date(marked)?.rule(1);
        }
        let marked = self.eat(Word::Lunar) || marked;
        self.eat(Word::MonthMark);
        self.eat(Word::Of);
        require(self.eat(Word::Lunar) || marked || sees!(self, Word::FirstTen))?;
        let mut days = vec![self.lunar_day()?.into()];
        while days.len() < MOST_DAYS
            && let Some(day) = self.attempt(|p| {
                p.list_separator();
                p.lunar_day().filter(|_| !p.number_goes_on())
            })
        {
            days.push(day.into());
        }
        self.eat(Word::DayMark);
        require(!sees!(self, Word::MonthMark | Word::Times))?;
        Some(Rule::lunar_monthly(days))
    }
}
