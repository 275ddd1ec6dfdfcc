//! Numbers in digits, English and Chinese, and lengths of time.

use super::{Parser, require};
use crate::{
    lexer::{Kind, Word},
    syntax::{Length, Unit},
};

/// Longer numbers are not read, which keeps all later arithmetic far from overflow.
const MOST_DIGITS: usize = 8;
/// More years than this is the name of a year, as in 2030年后.
const MOST_YEARS: i64 = 100;
/// Workdays are counted one by one.
const MOST_WORKDAYS: i64 = 1000;

impl Parser<'_> {
    /// The value, and how many digits wrote it.
    pub(super) fn digits(&mut self) -> Option<(i64, usize)> {
        let token =
            self.peek().filter(|t| t.kind == Kind::Digits && t.text.len() <= MOST_DIGITS)?;
        let value = token.text.parse().ok()?;
        self.position += 1;
        Some((value, token.text.len()))
    }

    pub(super) fn at_digits(&self) -> bool {
        self.peek().is_some_and(|next| next.kind == Kind::Digits)
    }

    pub(super) fn number(&mut self) -> Option<i64> {
        let digits = self.digits().map(|(value, _)| value);
        digits.or_else(|| self.english_number()).or_else(|| self.han_number())
    }

    /// Up to ninety-nine.
    pub(super) fn english_number(&mut self) -> Option<i64> {
        let first = take!(self, Word::Cardinal(value) => value)?;
        let units = self.attempt(|p| {
            require(first >= 20)?;
            p.mark("-");
            take!(p, Word::Cardinal(value @ 1..=9) => value)
        });
        Some(first + units.unwrap_or(0))
    }

    /// 五, 十五, 廿三, 一百零五
    fn han_number(&mut self) -> Option<i64> {
        let start = self.position;
        let mut total = take!(self, Word::HanTens(value) => value).unwrap_or(0);
        let mut ceiling = if total > 0 { 10 } else { i64::MAX };
        loop {
            if total >= 100 {
                self.eat(Word::HanDigit(0));
            }
            let digit = take!(self, Word::HanDigit(value) => value);
            match take!(self, Word::HanPower(power) if power < ceiling => power) {
                Some(power) => (total, ceiling) = (total + digit.unwrap_or(1) * power, power),
                None => return (self.position > start).then(|| total + digit.unwrap_or(0)),
            }
        }
    }

    /// 4th, twenty-first, 第二个
    pub(super) fn ordinal(&mut self) -> Option<i64> {
        self.longest(&[
            |p| {
                let (value, _) = p.digits()?;
                require(p.is_glued() || p.peek()?.text == "th")?;
                p.expect(Word::OrdinalSuffix).map(|()| value)
            },
            |p| take!(p, Word::Ordinal(value) => value),
            |p| {
                let tens = take!(p, Word::Cardinal(value @ 20..) => value)?;
                p.mark("-");
                take!(p, Word::Ordinal(units @ 1..=9) => tens + units)
            },
            |p| {
                p.expect(Word::OrdinalPrefix)?;
                let value = p.number()?;
                p.eat(Word::Measure);
                Some(value)
            },
        ])
    }

    /// twenty twenty-seven, two thousand and five, 二〇二七
    pub(super) fn year_in_words(&mut self) -> Option<i64> {
        self.longest(&[
            |p| {
                p.expect(Word::Cardinal(2))?;
                p.expect(Word::Thousand)?;
                let rest = p.attempt(|p| {
                    p.eat(Word::And);
                    p.english_number()
                });
                Some(2000 + rest.unwrap_or(0))
            },
            |p| {
                let century = take!(p, Word::Cardinal(value @ 19..=20) => value)?;
                let hundred = p.eat(Word::Hundred);
                p.eat(Word::And);
                let small = p.eat(Word::Oh) || hundred;
                Some(100 * century + p.english_number().filter(|rest| small || *rest >= 10)?)
            },
            |p| (0..4).try_fold(0, |year, _| take!(p, Word::HanDigit(digit) => 10 * year + digit)),
            |p| p.han_number().filter(|year| *year >= 2000),
        ])
    }

    pub(super) fn unit(&mut self) -> Option<(Unit, i64)> {
        take!(self, Word::Unit(unit, size) => (unit, size))
    }

    /// 3 days, an hour and a half, 1h30m, 两个半小时
    pub(super) fn length(&mut self) -> Option<Length> {
        let mut length = self.term(Length::default())?;
        for _ in 0..2 {
            let longer = self.attempt(|p| {
                let _ = p.eat(Word::And) || p.mark(",").is_some() || p.eat(Word::HanDigit(0));
                p.term(length)
            });
            length = longer.unwrap_or(length);
        }
        Some(length)
    }

    /// The minutes that a task takes.
    pub(crate) fn duration(&mut self) -> Option<u32> {
        let length = self.length().filter(|l| *l == Length::of(l.minutes, Unit::Minute))?;
        let after_hours = self.is_glued() && self.follows(Word::Unit(Unit::Hour, 1));
        // The 30 of 1h30, and of 1小时30分.
        let rest = self.attempt(|p| {
            let rest = p.number().filter(|rest| after_hours && *rest < 60)?;
            p.eat(Word::MinuteMark);
            Some(rest)
        });
        (length.minutes + rest.unwrap_or(0))
            .try_into()
            .ok()
            .filter(|minutes| (1..=24 * 60).contains(minutes))
    }

    /// Adds one amount and its unit to `length`.
    fn term(&mut self, length: Length) -> Option<Length> {
        self.attempt(|p| {
            let mut hundredths = p.amount()?;
            let measured = p.eat(Word::Measure);
            hundredths += if p.eat(Word::AndAHalf) { 50 } else { 0 };
            // 3月 is March, and 3个月 is three months.
            require(measured || hundredths == 50 || !sees!(p, Word::MonthMark))?;
            // 2m may be minutes, but "2 m" is metres.
            require(p.is_glued() || p.peek()?.text != "m")?;
            // A 45-minute call.
            p.attempt(|p| {
                p.tight_mark("-").filter(|_| sees!(p, Word::Unit(Unit::Minute | Unit::Hour, _)))
            });
            let (unit, size) = p.unit()?;
            hundredths += if p.eat(Word::AndAHalf) { 50 } else { 0 };
            let (whole, fraction) = (size * hundredths / 100, size * hundredths % 100);
            let (smaller, count) = match unit {
                Unit::Year if whole > MOST_YEARS => return None,
                Unit::Workday if whole > MOST_WORKDAYS => return None,
                Unit::Year => (Unit::Month, 12),
                Unit::Month => (Unit::Day, 30),
                Unit::Week => (Unit::Day, 7),
                Unit::Day => (Unit::Hour, 24),
                Unit::Hour => (Unit::Minute, 60),
                Unit::Minute | Unit::Workday => (unit, 0),
            };
            Some(length.plus(whole, unit).plus(count * fraction / 100, smaller))
        })
    }

    /// In hundredths.
    fn amount(&mut self) -> Option<i64> {
        self.longest(&[
            |p| Some(100 * p.number()?),
            |p| {
                let (whole, _) = p.digits()?;
                p.tight_mark(".")?;
                let (fraction, width) = p.digits().filter(|(_, width)| *width <= 2)?;
                Some(100 * whole + fraction * if width == 1 { 10 } else { 1 })
            },
            |p| require(!p.follows(Word::Rate)).and_then(|()| take!(p, Word::A => 100)),
            |p| take!(p, Word::Half => 50),
            |p| take!(p, Word::Couple => 200),
        ])
    }
}
