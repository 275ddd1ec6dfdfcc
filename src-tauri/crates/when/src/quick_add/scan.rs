//! Finds the phrases of a line, and decides which are meant. A false date is
//! worse than a missed one, so a phrase counts only where it gets what it [`Needs`].

use std::ops::Range;

use base::Priority;
use jiff::civil::Date;

use super::{Claim, PhraseKind, doubts::Doubt};
use crate::{
    context::Context,
    grammar::Parser,
    lexer::{Kind, Token, Word},
    reminder::Reminder,
    syntax::{Calendar, Day, Exception, Field, Moment, Needs, Recurrence},
};

/// A date. The kind of its claim tells what it is the time of.
pub(super) struct Candidate {
    pub moment: Moment,
    /// Where it begins, if it is a range of days.
    pub first_day: Option<Date>,
    pub claim: Claim,
    /// It opens the line, closes a clause or has a preposition.
    pub prominent: bool,
}

pub(super) struct Scan<'a> {
    pub tokens: &'a [Token],
    pub cx: &'a Context,
    /// The line changes an amount, so "by 5" is no time.
    pub has_amount: bool,
    /// No word of the title has been passed yet.
    pub opening: bool,
    /// "Remind me" still lacks its "to", as in "remind me tomorrow to call".
    pub awaits_connector: bool,
    pub found: Found,
}

#[derive(Default)]
pub(super) struct Found {
    pub remind: bool,
    pub priority: Option<Priority>,
    pub lead_ins: Vec<Claim>,
    pub dates: Vec<Candidate>,
    pub repeat: Option<(Recurrence, Claim)>,
    times: Option<Times>,
    /// Days that are left out, where they stand apart from their repeat.
    pub exception: Option<(Exception, Claim)>,
    pub length: Option<(u32, Claim)>,
    pub notices: Vec<(Reminder, Claim)>,
    /// Reminders so many days before the due date, at a time of day.
    pub timed_notices: Vec<(i64, Moment, Claim)>,
    pub someday: Option<Claim>,
    pub doubts: Vec<Doubt>,
}

/// A list of times that stands apart from its repeat, as in "every day take pills at 8 and 5".
struct Times {
    first: Moment,
    rest: Vec<Moment>,
    tokens: Range<usize>,
}

pub(super) fn read<'a>(tokens: &'a [Token], cx: &'a Context) -> Scan<'a> {
    let has_amount = Parser::new(tokens, tokens.len(), cx).has_read(0, |word| word == Word::Amount);
    let found = Found::default();
    let mut scan = Scan { tokens, cx, has_amount, awaits_connector: false, opening: true, found };
    let mut position = 0;
    while position < tokens.len() {
        position = scan.step(position);
    }
    scan
}

impl<'a> Scan<'a> {
    pub(super) fn at(&self, position: usize) -> Parser<'a> {
        Parser::new(self.tokens, position, self.cx)
    }

    /// Reads whatever begins at `start`, and gives the position after it.
    fn step(&mut self, start: usize) -> usize {
        let mut cited = self.at(start);
        if cited.citation().is_some() {
            return cited.position;
        }
        // Unless a repeat takes it, 早晚8点 stays in the title, and its hour is no date.
        let mut parts = self.at(start);
        if parts.parts_and_hours().is_some() {
            self.note_times(start);
            self.opening = false;
            return parts.position;
        }
        let token = &self.tokens[start];
        let may_begin = (token.kind == Kind::Digits || !token.words.is_empty())
            && !self.at(start).is_mid_word();
        let end = may_begin.then(|| {
            let readers = [
                Self::timed_notice,
                Self::notice,
                Self::marked_date,
                Self::repeat,
                Self::exception,
                Self::length,
                Self::doubt_list,
                Self::date,
                Self::someday,
                Self::lead_in,
            ];
            readers.iter().find_map(|read| read(self, start))
        });
        end.flatten().filter(|end| *end > start).unwrap_or_else(|| {
            self.doubt_word(start);
            self.opening &= matches!(token.kind, Kind::Mark | Kind::Taken);
            start + 1
        })
    }

    pub(super) fn give_times_to_repeat(&mut self) -> Option<Claim> {
        let (Times { first, rest, tokens }, (recurrence, claim)) =
            (self.found.times.take()?, self.found.repeat.as_mut()?);
        let apart =
            |claim: &Claim| claim.tokens.end <= tokens.start || tokens.end <= claim.tokens.start;
        if recurrence.start.has_time() || !apart(claim) {
            return None;
        }
        (recurrence.start, recurrence.more_times) = (recurrence.start.and(&first)?, rest);
        self.found.dates.retain(|date| apart(&date.claim));
        Some(Claim::new(PhraseKind::Repeat, tokens))
    }

    fn note_times(&mut self, start: usize) {
        let mut parser = self.at(start);
        if self.found.times.is_none()
            && let Some((first, rest)) = parser.times()
        {
            self.found.times = Some(Times { first, rest, tokens: start..parser.position });
        }
    }

    fn lead_in(&mut self, start: usize) -> Option<usize> {
        let mut parser = self.opening.then(|| self.at(start))?;
        let remind = parser.eat(Word::Remind);
        let priority =
            parser.take(|word| if let Word::RankedLeadIn(rank) = word { Some(rank) } else { None });
        let asks = remind || priority.is_some();
        // The "about" of "remind me about 3pm" belongs to the time.
        let connects = if asks {
            !{ parser }.eat(Word::Around) || { parser }.moment().is_none()
        } else {
            self.awaits_connector
        };
        let connected = connects && parser.eat(Word::Connector);
        if !(asks || connected || parser.eat(Word::LeadIn)) || parser.is_joined_on() {
            return None;
        }
        self.found.remind |= remind;
        self.found.priority = self.found.priority.or(priority);
        self.awaits_connector = asks && !connected;
        self.found.lead_ins.push(Claim::new(PhraseKind::LeadIn, start..parser.position));
        Some(parser.position)
    }

    fn repeat(&mut self, start: usize) -> Option<usize> {
        let mut parser = self.at(start);
        let (recurrence, needs) = parser.recurrence()?;
        let range = start..parser.position;
        let follows_times =
            self.found.times.as_ref().is_some_and(|times| times.tokens.end == start);
        if self.found.repeat.is_none()
            && (follows_times || self.is_meant(&range, needs))
            && recurrence.resolve(self.cx).is_some()
        {
            let mut claim = Claim::new(PhraseKind::Repeat, range);
            // Cut from "every day at 3 or 4pm", the repeat would leave "or 4pm" hanging.
            claim.stays = recurrence.start.clock.is_some()
                && { parser }.eat(Word::Or)
                && parser.skip_other_times(&recurrence.start);
            self.found.repeat = Some((recurrence, claim));
        } else {
            self.opening = false;
        }
        Some(parser.position)
    }

    /// A phrase that is refused is passed over whole, so "last Friday" never becomes "Friday".
    pub(super) fn date(&mut self, start: usize) -> Option<usize> {
        let mut parser = self.at(start);
        let single = parser.moment().map(|(moment, needs)| (None, moment, needs));
        let mut longer = self.at(start);
        let stretch = longer.stretch().filter(|_| longer.position >= parser.position);
        if stretch.is_some() {
            parser = longer;
        }
        let (first_day, moment, needs) = stretch.or(single)?;
        if self.is_a_name(start..parser.position) {
            self.opening = false;
            return Some(parser.position);
        }
        if let Some(end) = self.doubt_ending(start..parser.position, &moment) {
            self.opening = false;
            return Some(end);
        }
        self.note_times(start);
        let mut claim = Claim::new(PhraseKind::Due, start..parser.position);
        let mut needs = needs.max(self.needs_by_date(start, &moment));
        // The 3/4 of "tomorrow fix 3/4" does not outrank the day before it.
        let earlier = self.found.dates.last().and_then(|date| date.moment.day.as_ref());
        let is_outranked = needs > Needs::Nothing
            && self.tokens[start].kind == Kind::Digits
            && matches!(earlier, Some(Day::Shifted(..)));
        let prominent =
            self.opening || parser.closes_clause() && !is_outranked || self.has_preposition(start);
        // Before 的, a date describes a thing: tickets for May 5 are not due on May 5.
        if self
            .tokens
            .get(parser.position)
            .is_some_and(|next| next.text == "的" && next.kind == Kind::Han)
        {
            let soon = matches!(&moment.day, Some(Day::Shifted(from, _)) if **from == Day::Today);
            if needs > Needs::Edge
                || needs == Needs::Edge && moment.clock.is_none()
                || !(self.opening || soon || moment.clock.is_some())
            {
                needs = Needs::Field;
            } else if self.opening {
                claim.tokens.end += 1;
            } else {
                claim.stays = true;
            }
        }
        // Cut from 改到周五, the date would leave its verb hanging.
        claim.stays |= start > 0 && matches!(&*self.tokens[start - 1].text, "到" | "至");
        let is_meant = self.is_meant(&claim.tokens, needs);
        let mut end = claim.tokens.end;
        // A task is due only once, so a list or a choice of times stays whole in the title.
        if is_meant && moment.clock.is_some() && parser.skip_other_times(&moment) {
            claim.stays = true;
            end = parser.position;
        }
        if is_meant {
            if !claim.stays {
                self.take_suffix(&mut claim, &moment);
                end = claim.tokens.end;
            }
            self.found.dates.push(Candidate { moment, first_day, claim, prominent });
        } else {
            self.doubt_phrase(claim.tokens, &moment);
            self.opening = false;
        }
        Some(end)
    }

    /// A date in the past is usually what a task is about, not when it is due.
    fn needs_by_date(&self, start: usize, moment: &Moment) -> Needs {
        let has_year =
            matches!(moment.day, Some(Day::Calendar(Calendar { year: Field::Exact(_), .. })));
        match moment.timed(self.cx).map(|timed| timed.when) {
            Some(due) if due.date() >= self.cx.now.date() || self.at(start).eat(Word::Due) => {
                Needs::Nothing
            }
            Some(_) if has_year => Needs::Edge,
            _ => Needs::Field,
        }
    }

    fn has_preposition(&self, start: usize) -> bool {
        self.at(start).preposition().is_some_and(|preposition| preposition != Word::For)
    }

    /// "At 3/4" and "by 1/2" are fractions more often than "on 3/4" is.
    fn is_measure(&self, start: usize) -> bool {
        let mut parser = self.at(start);
        !matches!(parser.preposition(), Some(Word::On | Word::Due))
            && self.tokens.get(parser.position + 1).is_some_and(|token| token.is_mark("/"))
    }

    fn is_meant(&self, range: &Range<usize>, needs: Needs) -> bool {
        let (before, after) = (self.at(range.start), self.at(range.end));
        let preposition = self.has_preposition(range.start);
        if after.is_joined_on()
            || { after }.eat(Word::MovedTo)
            || before.follows(Word::Not)
            || before.follows(Word::Blocker) && !preposition
        {
            return false;
        }
        let opens = self.opening || before.follows(Word::Subject);
        let closes = after.closes_clause();
        let described = before.follows(Word::Determiner) && !preposition;
        let named = before.follows(Word::Label) && !preposition;
        // "Friday Night Lights" runs on in capitals, as a name does.
        let in_name = self.tokens.get(range.start..=range.end).is_some_and(|name| {
            name.iter().all(|token| token.capital && token.kind == Kind::Letters)
        });
        match needs {
            _ if in_name && !(opens || closes || preposition) => false,
            Needs::Nothing => closes || !described,
            _ if described || named || after.is_counting() => false,
            Needs::Edge => opens || closes || preposition && !self.is_measure(range.start),
            Needs::End => closes || opens && preposition,
            Needs::Preposition => {
                closes && (opens || self.at(range.start).eat(Word::By) && !self.has_amount)
            }
            Needs::Field | Needs::Company => false,
        }
    }
}
