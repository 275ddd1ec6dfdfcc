//! Words that look like part of a date but were not read. What is left beside them is half of a
//! phrase, and sets no date.

use std::ops::Range;

use super::{
    Claim, PhraseKind,
    scan::{Candidate, Scan},
};
use crate::{
    lexer::{Kind, Word},
    syntax::{Day, Moment, Unit},
};

pub(super) struct Doubt {
    tokens: Range<usize>,
    /// It spoils even a date that has its day, as a zone that is not known does.
    spoils_a_day: bool,
}

impl Scan<'_> {
    /// Notes a phrase that was refused.
    pub(super) fn doubt_phrase(&mut self, mut tokens: Range<usize>, moment: &Moment) {
        self.doubt_distance(tokens.start);
        let before = self.at(tokens.start);
        let mut inside = before;
        let is_version =
            (inside.eat(Word::For) || before.follows(Word::For) || before.follows(Word::Label))
                && self.tokens.get(inside.position).is_some_and(|first| first.kind == Kind::Digits);
        let is_person = inside.eat(Word::Name)
            && inside.position == tokens.end
            && !before.follows(Word::In)
            && !before.follows(Word::Unit(Unit::Year, 1));
        if moment.day.is_none() || is_version || is_person {
            return;
        }
        // "Thanksgiving dinner at 4" is hardly today.
        if self.opening && matches!(moment.day, Some(Day::Annual(..))) {
            tokens.end = self.tokens.len();
        }
        self.found.doubts.push(Doubt { tokens, spoils_a_day: false });
    }

    /// Notes a day that is counted from an event, whose date the line does not give.
    fn doubt_distance(&mut self, start: usize) {
        let mut parser = self.at(start);
        if parser.distance_from_an_event().is_none() {
            return;
        }
        let is_chinese = self.tokens[start].kind == Kind::Han;
        // The 7天内 of 收货后7天内, and the Friday of "the Friday after", read as dates by themselves.
        if { parser }.eat(Word::Later) || !is_chinese && self.at(start + 1).moment().is_some() {
            self.found.doubts.push(Doubt { tokens: start..parser.position, spoils_a_day: true });
        }
        // In English the event comes between the distance and its time of day.
        let end = if is_chinese { parser.position } else { self.tokens.len() };
        self.found.doubts.push(Doubt { tokens: start..end, spoils_a_day: false });
    }

    /// A task is due on one day, so a list of dates stays in the title.
    pub(super) fn doubt_list(&mut self, start: usize) -> Option<usize> {
        let mut parser = self.at(start);
        parser.list_of_dates()?;
        self.found.doubts.push(Doubt { tokens: start..parser.position, spoils_a_day: false });
        self.opening = false;
        Some(parser.position)
    }

    /// Notes a Chinese date that goes on in words that are not read, and gives the end of those.
    pub(super) fn doubt_ending(&mut self, tokens: Range<usize>, moment: &Moment) -> Option<usize> {
        let is_one_of = |position: usize, characters: &str| {
            let token = self.tokens.get(position);
            token.is_some_and(|it| it.kind == Kind::Han && characters.contains(it.text.as_str()))
        };
        let (last, next) = (tokens.end - 1, tokens.end);
        // 下周中
        let is_a_middle = is_one_of(last, "周期拜月")
            && is_one_of(next, "中")
            && !self.at(next).eat(Word::Compound);
        // 五一到五三
        let is_a_range = matches!(moment.day, Some(Day::Annual(..)))
            && is_one_of(next, "到至")
            && (1..=2).all(|step| is_one_of(next + step, "一二三四五六七八九十"));
        let end = next + is_a_middle.then_some(1).or(is_a_range.then_some(3))?;
        self.found.doubts.push(Doubt { tokens: tokens.start..end, spoils_a_day: false });
        Some(end)
    }

    /// Notes a word that begins no phrase.
    pub(super) fn doubt_word(&mut self, start: usize) {
        self.doubt_distance(start);
        let (token, mut parser) = (&self.tokens[start], self.at(start));
        let next = self.tokens.get(start + 1).filter(|_| token.capital && start > 0);
        let spoils_a_day = parser.take(|word| match word {
            Word::Spoiler => Some(true),
            Word::Unread | Word::Someday => Some(false),
            _ => None,
        });
        let doubt = match (spoils_a_day, next) {
            (Some(spoils_a_day), _) => Doubt { tokens: start..parser.position, spoils_a_day },
            _ if token.words.is_empty() && ends_like_a_weekday(&token.text) => {
                Doubt { tokens: start..start + 1, spoils_a_day: false }
            }
            // Founders Day
            (_, Some(next)) if next.capital && next.text == "day" => {
                Doubt { tokens: start..start + 2, spoils_a_day: false }
            }
            // 3pm Lagos time
            (_, Some(next))
                if !next.capital && next.text == "time" && self.follows_a_time(start) =>
            {
                Doubt { tokens: start..start + 2, spoils_a_day: true }
            }
            _ => return,
        };
        self.found.doubts.push(doubt);
    }

    fn follows_a_time(&self, start: usize) -> bool {
        let last = self.found.dates.last();
        last.is_some_and(|date| date.moment.clock.is_some() && date.claim.tokens.end == start)
    }

    /// Whether a doubt stands beside the claim, with at most a mark or "on" between them.
    pub(super) fn is_doubtful(&self, claim: &Claim, has_day: bool) -> bool {
        let is_link = |position: usize| {
            let link =
                |word| matches!(word, Word::On | Word::Of | Word::In | Word::Step(_)).then_some(());
            self.tokens[position].is_mark(",-(") || self.at(position).take(link).is_some()
        };
        let mut doubts = self.found.doubts.iter().filter(|doubt| doubt.spoils_a_day || !has_day);
        doubts.any(|Doubt { tokens, .. }| {
            let mut gap = tokens.end.min(claim.tokens.end)..tokens.start.max(claim.tokens.start);
            gap.len() <= 1 && gap.all(is_link)
        })
    }

    /// Neither day of "Friday or Saturday" is the due date, and nor is a time beside them.
    pub(super) fn drop_alternatives(&mut self) {
        let are_listed = self.found.dates.windows(2).any(|pair| {
            let mut link = self.at(pair[0].claim.tokens.end);
            let is_weekday = |date: &Candidate| matches!(date.moment.day, Some(Day::OnOrAfter(..)));
            // Chinese needs no word between the days of 周四周五.
            let is_listed = link.mark("、").is_some()
                || link.eat(Word::Or)
                || link.eat(Word::And)
                || pair.iter().all(is_weekday)
                    && self.tokens[pair[1].claim.tokens.start].kind == Kind::Han;
            pair.iter().all(|date| date.moment.day.is_some() && date.claim.kind == PhraseKind::Due)
                && !pair[0].moment.has_time()
                && is_listed
                && link.position == pair[1].claim.tokens.start
        });
        if are_listed {
            self.found.dates.clear();
        }
    }

    /// Whether what reads as a date is a Chinese name, or the start of one: 给周天明发合同.
    pub(super) fn is_a_name(&self, tokens: Range<usize>) -> bool {
        let (first, before, after) =
            (&self.tokens[tokens.start], self.at(tokens.start), self.at(tokens.end));
        if first.kind != Kind::Han || tokens.len() != 2 {
            return false;
        }
        let is_also_a_name = { before }.eat(Word::Name);
        let runs_on =
            self.tokens.get(tokens.end).is_some_and(|next| next.glued && next.kind == Kind::Han);
        let is_object = first.glued && before.follows(Word::Towards);
        let has_surname = first.glued && before.follows(Word::Surname);
        // 周日鸣的合同
        let owns = self.tokens.get(tokens.end + 1).is_some_and(|next| next.text == "的");
        // 周一 is far more often Monday than a person, but any weekday may begin a name.
        let is_likely = is_also_a_name && self.tokens[tokens.end - 1].text != "一";
        is_also_a_name && runs_on && { after }.eat(Word::GivenName)
            || has_surname && { after }.eat(Word::Title)
            || is_likely
                && (is_object || has_surname || first.glued && before.follows(Word::Person))
            || first.text == "周" && runs_on && (is_object || owns) && !after.closes_clause()
    }
}

/// Such as "wnsday", which is too far from any weekday to be corrected. "Birthday" and "holiday" are not.
fn ends_like_a_weekday(word: &str) -> bool {
    ["nday", "sday", "riday", "rday"].iter().any(|ending| word.ends_with(ending))
}
