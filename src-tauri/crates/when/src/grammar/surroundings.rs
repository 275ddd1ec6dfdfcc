//! What the tokens on either side of a phrase say about it.

use super::{Parser, require};
use crate::{
    lexer::{Kind, Word},
    syntax::Unit,
};

/// Marks that make one thing of their neighbours: a file name, a code, a sum, an address.
const JOINERS: &str = "-/\\._+=@:'";

impl Parser<'_> {
    /// Whether a clause ends here, so that the words before cannot be describing the next one.
    pub(crate) fn closes_clause(&self) -> bool {
        let Some(next) = self.peek() else { return true };
        let carries_on = sees!(
            self,
            Word::Follower
                | Word::On
                | Word::At
                | Word::By
                | Word::Due
                | Word::Around
                | Word::Closing
                | Word::DaysAway(_)
                | Word::DayPart(..)
                | Word::Weekday(_)
                | Word::Step(0 | 1)
                | Word::Every
                | Word::Starting
                | Word::Until
                | Word::Except
                | Word::Between
        );
        match next.kind {
            _ if self.is_counting() || self.is_joined_on() => false,
            Kind::Taken => true,
            Kind::Mark => !next.is_mark("/\\*+=×\"'"),
            Kind::Han | Kind::Opaque if !next.glued && !next.text.is_ascii() => true,
            _ => carries_on,
        }
    }

    /// Whether the line ends here, or a mark or a space between Chinese words sets the rest apart.
    pub(crate) fn ends_clause(&self) -> bool {
        self.peek().is_none_or(|next| match next.kind {
            Kind::Mark | Kind::Taken => self.closes_clause(),
            _ => !next.glued && (self.follows_han() || !next.text.is_ascii()),
        })
    }

    pub(super) fn precedes_a_day(mut self) -> bool {
        self.eat(Word::On);
        take!(self, Word::Step(0 | 1) => ());
        sees!(self, Word::DaysAway(_) | Word::Weekday(_))
    }

    /// Whether the next word is what a number before it would count or name.
    pub(crate) fn is_counting(&self) -> bool {
        // The longest word decides: 本 counts books, but 本日 is today.
        self.peek().is_some_and(|next| {
            next.words
                .last()
                .is_some_and(|(_, length)| next.words.contains(&(Word::Counted, *length)))
                && !sees!(self, Word::Step(_))
        })
    }

    /// Whether what was just read runs on into a longer word, number or code.
    pub(crate) fn is_joined_on(&self) -> bool {
        let (Some(last), Some(next)) = (self.previous(), self.peek()) else { return false };
        let beyond = self.tokens.get(self.position + 1).filter(|t| t.glued && t.is_alphanumeric());
        let in_number = |kind| last.kind == Kind::Digits && kind == Kind::Digits;
        next.glued
            && last.is_alphanumeric()
            && (next.is_alphanumeric()
                || beyond.is_some_and(|beyond| match next.text.as_str() {
                    ":" => in_number(beyond.kind),
                    "," => in_number(beyond.kind) && beyond.text.len() == 3,
                    _ => next.is_mark(JOINERS),
                }))
    }

    /// Whether a phrase that began here would begin in the middle of a word, number or code.
    pub(crate) fn is_mid_word(&self) -> bool {
        let (Some(last), Some(next)) = (self.previous(), self.peek()) else { return false };
        let is_numeral = |word| matches!(word, Word::HanDigit(_) | Word::HanPower(_));
        let numerals = [last, next].map(|token| token.words.iter().any(|word| is_numeral(word.0)));
        let at_mark = Self { position: self.position - 1, ..*self };
        next.inside_word
            || next.glued && numerals == [true; 2]
            || next.glued
                && next.is_alphanumeric()
                && (last.is_alphanumeric() || last.is_mark("#$€£¥/\\_"))
            || next.glued && last.kind == Kind::Mark && at_mark.is_joined_on()
    }

    /// Consumes two numbers that the word before makes a verse, a ratio or a mark.
    pub(crate) fn citation(&mut self) -> Option<()> {
        self.attempt(|p| {
            // The "to" of "ratio to 16:10" would otherwise begin a date.
            let is_mixture = p.preposition().is_none() && p.comes_after(Word::Mixing);
            let (cited, namesake) = (p.follows(Word::Cited), p.follows(Word::Namesake));
            let (first, _) = p.digits()?;
            let colon = p.tight_mark(":/")? == ":";
            let (second, _) = p.digits()?;
            require(!sees!(p, Word::Meridiem(_)) && !p.is_joined_on())?;
            require(cited || colon && (is_mixture && first == 1 || namesake && second % 5 != 0))
        })
    }

    /// Consumes the start of a day that is counted from something else: the "2 days before" of
    /// "2 days before the wedding", "the Friday after", and the 后三天 or 第三天 of an operation.
    pub(crate) fn distance_from_an_event(&mut self) -> Option<()> {
        fn days(p: &mut Parser) -> Option<()> {
            require(p.length()?.minutes == 0)
        }
        if self.at_han() {
            return self.longest(&[
                |p| take!(p, Word::Ago | Word::Later => ()).and_then(|()| days(p)),
                |p| p.ordinal().and_then(|_| p.expect(Word::Unit(Unit::Day, 1))),
            ]);
        }
        self.attempt(|p| {
            p.longest(&[days, |p| {
                p.expect(Word::The)?;
                take!(p, Word::Weekday(_) | Word::Unit(Unit::Day, 1) => ())
            }])?;
            take!(p, Word::Before | Word::After => ())
        })
    }

    /// Whether a number that ends here is an hour, a quantity or the start of a longer number.
    pub(super) fn number_goes_on(&self) -> bool {
        let measures = sees!(self, Word::Unit(..)) && !sees!(self, Word::Weekday(_));
        measures
            || self.is_counting()
            || self.is_joined_on()
            || sees!(self, Word::Meridiem(_) | Word::OClock | Word::HourMark | Word::DayMark)
    }
}
