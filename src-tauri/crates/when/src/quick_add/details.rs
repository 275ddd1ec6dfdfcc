//! What a line says besides its due date: a length, a work time, a reminder, "someday".

use super::{
    Claim, PhraseKind,
    scan::{Candidate, Scan},
};
use crate::{
    lexer::{Kind, Word},
    syntax::{Moment, Needs},
};

/// Above this, "400m" is metres.
const MOST_BARE_MINUTES: u32 = 90;

impl Scan<'_> {
    /// for 45 min, (1h), a 20 minute call, 跑步半小时
    pub(super) fn length(&mut self, start: usize) -> Option<usize> {
        let (before, mut parser) = (self.at(start), self.at(start));
        let announced = parser.eat(Word::Takes);
        let minutes = parser.duration()?;
        let end = parser.position;
        // "2 hours later" is a date, but the 1.5 of "for 1.5 hours" is none.
        let mut dated = before;
        if dated.moment().is_some() && dated.position >= end {
            return None;
        }
        let follows_date = self.follows_date(start);
        let last = &self.tokens[end - 1];
        let may_be_metres = last.text == "m"
            && (minutes > MOST_BARE_MINUTES && end - start < 4 || !announced && !follows_date);
        let is_about_time = before.follows(Word::Timer) || self.has_amount && !announced;
        // "The 2 hours" and "60 Minutes" are things.
        let is_a_thing = before.follows(Word::Determiner) || last.capital && last.text.len() > 3;
        let before_date = { parser }.moment().is_some_and(|(_, needs)| needs < Needs::Preposition)
            || { parser }.recurrence().is_some();
        // "30 min before" is a distance from something else.
        let is_distance = !announced && !before_date && { parser }
            .take(|word| matches!(word, Word::Before | Word::InAdvance).then_some(()))
            .is_some();
        let stands_alone = parser.ends_clause()
            || before_date
            || (announced || follows_date)
                && parser.closes_clause()
                && !{ parser }.eat(Word::Closing);
        let stays = !stands_alone
            && ({ parser }.eat(Word::Meeting)
                || follows_date && !announced && !{ parser }.eat(Word::Of));
        let is_meant = stays || stands_alone && (announced || !is_a_thing);
        if is_meant
            && !may_be_metres
            && !is_about_time
            && !is_distance
            && self.found.length.is_none()
        {
            let claim = Claim { stays, ..Claim::new(PhraseKind::Length, start..end) };
            self.found.length = Some((minutes, claim));
            self.opening &= !stays;
        } else {
            self.opening = false;
        }
        Some(end)
    }

    fn follows_date(&self, start: usize) -> bool {
        let date = self.found.dates.last().map(|date| &date.claim);
        let repeat = self.found.repeat.as_ref().map(|(_, claim)| claim);
        date.into_iter().chain(repeat).any(|claim| claim.tokens.end == start)
    }

    /// remind me the night before, 当天早上8点提醒我
    pub(super) fn timed_notice(&mut self, start: usize) -> Option<usize> {
        let mut parser = self.at(start);
        let (days, time) = parser.timed_reminder()?;
        let claim = Claim::new(PhraseKind::Reminder, start..parser.position);
        self.found.timed_notices.push((days, time, claim));
        Some(parser.position)
    }

    /// remind me 30 min before, 提前一天提醒我
    pub(super) fn notice(&mut self, start: usize) -> Option<usize> {
        let mut parser = self.at(start);
        let continues = self.found.notices.last().is_some_and(|(_, last)| last.tokens.end == start);
        let reminder = parser
            .reminder()
            .or_else(|| (continues && parser.eat(Word::And)).then(|| parser.notice())?)?;
        self.awaits_connector |= self.opening;
        self.found.remind |= self.opening;
        self.found
            .notices
            .push((reminder, Claim::new(PhraseKind::Reminder, start..parser.position)));
        Some(parser.position)
    }

    /// A date after words that say what it is for: "work on it Tuesday at 10", "remind me at 2".
    pub(super) fn marked_date(&mut self, start: usize) -> Option<usize> {
        let mut parser = self.at(start);
        let joined = parser.eat(Word::And);
        let after_mark = start > 0 && self.tokens[start - 1].kind == Kind::Mark;
        let is_apart = joined || after_mark || self.follows_date(start);
        let verb = self.tokens.get(parser.position)?;
        let (kind, is_marker) = if parser.eat(Word::WorkOn) {
            // "Just do it tomorrow" and 打算明天去 have no other date to be apart from.
            (PhraseKind::Work, verb.text == "work" || is_apart && !self.found.dates.is_empty())
        } else {
            parser.eat(Word::Alert).then_some(())?;
            // "Send the reminder tomorrow" is a task.
            (
                PhraseKind::Reminder,
                is_apart || verb.text == "remind" && !self.at(start).follows(Word::For),
            )
        };
        let (moment, needs) = parser.moment()?;
        let ends =
            if kind == PhraseKind::Work { parser.closes_clause() } else { parser.ends_clause() };
        if self.opening || !is_marker || !ends || needs > Needs::End {
            return None;
        }
        let claim = Claim::new(kind, start..parser.position);
        self.found.dates.push(Candidate { moment, first_day: None, claim, prominent: true });
        Some(parser.position)
    }

    /// Chinese says after a date what it is for: 周五截止，周三下午2点做，1点半提醒我.
    pub(super) fn take_suffix(&self, claim: &mut Claim, moment: &Moment) {
        let mut parser = self.at(claim.tokens.end);
        let is_second = !self.found.dates.is_empty();
        let is_chinese =
            self.tokens.get(parser.position).is_some_and(|next| next.kind == Kind::Han);
        let kind = parser.take(|word| match word {
            Word::WorkOnIt if is_second && moment.day.is_some() => Some(PhraseKind::Work),
            Word::Alert if !self.opening => Some(PhraseKind::Reminder),
            Word::Due => Some(PhraseKind::Due),
            _ => None,
        });
        let is_last = parser.position == self.tokens.len();
        if let Some(kind) = kind.filter(|_| is_chinese)
            && (parser.ends_clause() || { parser }.duration().is_some())
            // With no other date, 报名周五截止 is best called 报名截止.
            && (kind != PhraseKind::Due || is_second || !is_last)
        {
            (claim.kind, claim.tokens.end) = (kind, parser.position);
        }
    }

    pub(super) fn exception(&mut self, start: usize) -> Option<usize> {
        let mut parser = self.at(start);
        // With no repeat before it, "but Friday is fine" and 周末休息 have dates.
        self.found.repeat.as_ref()?;
        let days = parser.exception()?;
        self.found.exception = Some((days, Claim::new(PhraseKind::Repeat, start..parser.position)));
        Some(parser.position)
    }

    pub(super) fn someday(&mut self, start: usize) -> Option<usize> {
        let (token, mut parser) = (&self.tokens[start], self.at(start));
        parser.eat(Word::Someday).then_some(())?;
        // 问他是否有空 and 有空吗 ask about free time.
        let is_asked = self.tokens.get(parser.position).is_some_and(|next| next.text == "吗");
        let is_apart = !token.glued || self.tokens[start - 1].kind == Kind::Mark;
        let closes = is_apart && parser.ends_clause() && !self.at(start).follows(Word::Determiner);
        ((self.opening || closes) && !is_asked && !parser.is_joined_on()).then_some(())?;
        self.found.someday = Some(Claim::new(PhraseKind::Someday, start..parser.position));
        Some(parser.position)
    }
}
