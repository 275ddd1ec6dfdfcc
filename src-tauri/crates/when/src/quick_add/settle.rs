//! Puts together what was found in a line. A phrase that ends up unused stays in the title.

use jiff::{SignedDuration, civil::Date};

use super::{
    Claim, PhraseKind, QuickAdd,
    scan::{Candidate, Scan},
};
use crate::{
    lexer::Word,
    parse::Timed,
    reminder::Reminder,
    repeat::{Frequency, Rule},
    syntax::{Day, End, Length, Moment, Recurrence, Unit},
    when::When,
};

/// The length of a meeting that is set up with none.
const MEETING_MINUTES: u32 = 30;

/// The date that the candidates give together.
#[derive(Default)]
struct Chosen {
    moment: Moment,
    first_day: Option<Date>,
    /// It is a range of days, with a time for each of them.
    is_daily: bool,
    claims: Vec<Claim>,
}

impl Scan<'_> {
    /// Fills in the task, and gives the phrases that were used.
    pub(super) fn settle(mut self, task: &mut QuickAdd) -> Vec<Claim> {
        let times = self.give_times_to_repeat();
        self.drop_alternatives();
        self.assign_kinds();
        task.remind = self.found.remind;
        task.priority = task.priority.or(self.found.priority);
        let mut claims = std::mem::take(&mut self.found.lead_ins);

        let (dates, mut others): (Vec<_>, Vec<_>) =
            self.found.dates.drain(..).partition(|date| date.claim.kind == PhraseKind::Due);
        let due = self.settle_due(choose(dates), times, task);
        let is_deadline = due.iter().any(|claim| self.is_deadline(claim));
        claims.extend(due);
        others.sort_by_key(|date| date.claim.kind != PhraseKind::Work);
        for date in others {
            claims.extend(self.settle_other(&date, task).map(|()| date.claim));
        }
        claims.extend(self.settle_length(is_deadline, task));
        claims.extend(self.settle_notices(&claims, task));
        for (days, time, claim) in std::mem::take(&mut self.found.timed_notices) {
            claims.extend(self.settle_timed_notice(days, time, task).map(|()| claim));
        }
        if task.due.is_none() && task.work_at.is_none() && task.start.is_none() {
            task.someday = self.found.someday.is_some();
            claims.extend(self.found.someday);
        }
        claims
    }

    fn is_deadline(&self, claim: &Claim) -> bool {
        let is_limit = |word| matches!(word, Word::Due | Word::Latest | Word::Deadline(_));
        self.at(claim.tokens.end).has_read(claim.tokens.start, is_limit)
    }

    /// A reminder with no other date is the due date. A time that comes before a deadline on
    /// another day is when to work.
    fn assign_kinds(&mut self) {
        let mut dates = std::mem::take(&mut self.found.dates);
        if self.found.repeat.is_none()
            && dates.iter().all(|it| it.claim.kind == PhraseKind::Reminder)
        {
            self.found.remind |= !dates.is_empty();
            dates.iter_mut().for_each(|date| date.claim.kind = PhraseKind::Due);
        }
        if let [first, second] = &mut dates[..]
            && [&first, &second].iter().all(|it| {
                it.claim.kind == PhraseKind::Due && !it.claim.stays && it.moment.day.is_some()
            })
        {
            let (deadline, work) =
                if self.is_deadline(&first.claim) { (first, second) } else { (second, first) };
            let end = |date: &Candidate| Some(date.moment.timed(self.cx)?.when.end());
            if self.is_deadline(&deadline.claim)
                && !self.is_deadline(&work.claim)
                && work.moment.has_time()
                && end(work) < end(deadline)
            {
                work.claim.kind = PhraseKind::Work;
            }
        }
        self.found.dates = dates;
    }

    fn settle_due(
        &mut self,
        mut chosen: Chosen,
        times: Option<Claim>,
        task: &mut QuickAdd,
    ) -> Vec<Claim> {
        let mut words = self.tokens.iter().flat_map(|token| &token.words);
        chosen.moment.hint = words
            .find_map(|(word, _)| if let Word::Hint(hint) = word { Some(*hint) } else { None });
        let mut recurrence = None;
        let mut repeat_claims = Vec::new();
        if let Some((mut found, claim)) = self.found.repeat.take() {
            if let Some((days, claim)) = self.found.exception.take()
                && let Some(rule) = found.rule.except(&days)
            {
                found.rule = rule;
                repeat_claims.push(claim);
            }
            repeat_claims.extend([claim].into_iter().chain(times));
            recurrence = Some(found);
        } else if chosen.is_daily {
            recurrence = Some(Rule::every(1, Frequency::Daily).into());
        }

        let has_day =
            chosen.moment.day.is_some() || recurrence.as_ref().is_some_and(names_its_days);
        if chosen.claims.iter().chain(&repeat_claims).any(|claim| self.is_doubtful(claim, has_day))
        {
            return Vec::new();
        }
        let names_no_day = !has_day && recurrence.is_none();
        let due = match recurrence {
            Some(recurrence) => self.settle_repeat(recurrence, &mut chosen, task),
            None if chosen.claims.is_empty() => None,
            None => chosen.moment.timed(self.cx).inspect(|_| task.start = chosen.first_day),
        };
        let Some(Timed { when, fixed, minutes }) = due else { return Vec::new() };
        (task.due, task.fixed, task.minutes) = (Some(when), fixed, minutes);
        task.is_time_alone = names_no_day;
        [chosen.claims, repeat_claims].concat()
    }

    fn settle_repeat(
        &self,
        mut recurrence: Recurrence,
        chosen: &mut Chosen,
        task: &mut QuickAdd,
    ) -> Option<Timed> {
        recurrence.start.hint = chosen.moment.hint;
        let (mut start, mut end) = (chosen.moment.clone(), recurrence.end.clone());
        if let Some(first) = chosen.first_day {
            end = start.day.replace(Day::On(first)).map(|last| End::Until(Moment::on(last)));
        }
        let with_date = recurrence.start.and(&start).map(|start| Recurrence {
            start,
            end,
            ..recurrence.clone()
        });
        let (repeat, first) = with_date.and_then(|both| both.resolve(self.cx)).or_else(|| {
            // Without its holiday, "every year on Easter" would fall on today.
            let is_needed = chosen.is_daily || matches!(start.day, Some(Day::Annual(..)));
            chosen.claims.clear();
            recurrence.resolve(self.cx).filter(|_| !is_needed)
        })?;
        task.repeat = Some(repeat.anchored(first.in_its_zone()));
        Some(first)
    }

    /// A work time or a reminder. A day with no time to work at is the day to start.
    fn settle_other(&self, date: &Candidate, task: &mut QuickAdd) -> Option<()> {
        let mut moment = date.moment.clone();
        if self.is_doubtful(&date.claim, moment.day.is_some()) {
            return None;
        }
        if date.claim.kind == PhraseKind::Reminder {
            let day = task.work_at.or(task.due)?.date();
            moment.day.get_or_insert(Day::On(day));
            task.reminders.push(moment.timed(self.cx)?.reminder(&self.cx.zone));
            return Some(());
        }
        let Timed { when, minutes, .. } = moment.timed(self.cx)?;
        match when {
            _ if task.work_at.is_some() => return None,
            When::At(_) => (task.work_at, task.minutes) = (Some(when), minutes.or(task.minutes)),
            When::Day(day) if task.due.is_some_and(|due| due.date() < day) => return None,
            When::Day(day) => task.start = Some(day),
        }
        Some(())
    }

    fn settle_length(&mut self, is_deadline: bool, task: &mut QuickAdd) -> Option<Claim> {
        let timed = task.due.filter(|due| due.time().is_some());
        let Some((minutes, claim)) = self.found.length.take().filter(|_| task.minutes.is_none())
        else {
            if timed.is_some() && !is_deadline && self.arranges_a_meeting() {
                task.minutes.get_or_insert(MEETING_MINUTES);
            }
            return None;
        };
        task.minutes = Some(minutes);
        // "By 5pm for 2h" must be over at five, where "at 5pm for 2h" begins then.
        if let Some(due) = timed.filter(|_| is_deadline && task.work_at.is_none())
            && let Ok(start) = due.start().checked_sub(SignedDuration::from_mins(minutes.into()))
        {
            task.work_at = When::new(start.date(), Some(start.time()));
            task.work_is_implied = task.work_at.is_some();
        }
        Some(claim)
    }

    fn arranges_a_meeting(&self) -> bool {
        (0..self.tokens.len()).any(|position| {
            let mut parser = self.at(position);
            parser.eat(Word::Arrange) && parser.eat(Word::Meeting)
        })
    }

    fn settle_timed_notice(&self, days: i64, time: Moment, task: &mut QuickAdd) -> Option<()> {
        let day = Day::On(task.due?.date()).shifted(Length::of(-days, Unit::Day));
        let timed = Moment { day: Some(day), ..time }.timed(self.cx)?;
        task.reminders.push(timed.reminder(&self.cx.zone));
        Some(())
    }

    /// A notice that follows the work time counts back from it.
    fn settle_notices(&mut self, claims: &[Claim], task: &mut QuickAdd) -> Vec<Claim> {
        let last_of =
            |kind| claims.iter().filter(|it| it.kind == kind).map(|it| it.tokens.start).max();
        let (work, due) = (last_of(PhraseKind::Work), last_of(PhraseKind::Due));
        let mut used = Vec::new();
        for (notice, claim) in self.found.notices.drain(..) {
            let is_of_work =
                task.work_at.is_some() && work > due && work < Some(claim.tokens.start);
            task.reminders.push(match notice {
                Reminder::Before { minutes } if is_of_work => Reminder::BeforeWork { minutes },
                Reminder::Before { .. } if task.due.is_some() => notice,
                Reminder::BeforeWork { .. } if task.work_at.is_some() => notice,
                _ => continue,
            });
            used.push(claim);
        }
        used
    }
}

/// Whether the repeat falls on the same days whatever today is.
fn names_its_days(recurrence: &Recurrence) -> bool {
    let Recurrence { rule, start, .. } = recurrence;
    start.day.is_some()
        || !rule.is_plain()
        || matches!(rule.frequency, Frequency::Hourly | Frequency::Daily)
}

/// The last prominent day, with a time from elsewhere in the line if it has none.
fn choose(mut dates: Vec<Candidate>) -> Chosen {
    dates.sort_by_key(|date| (date.moment.day.is_some(), !date.claim.stays, date.prominent));
    let mut chosen = Chosen::default();
    for date in dates.into_iter().rev() {
        let so_far = &chosen.moment;
        // Once the day and the hour are known, "in the morning" elsewhere is part of the title.
        let settled = so_far.day.is_some() && so_far.clock.is_some();
        if let Some(both) = so_far.and(&date.moment).filter(|both| both != so_far && !settled) {
            chosen.is_daily = chosen.first_day.is_some();
            chosen.first_day = chosen.first_day.or(date.first_day);
            chosen.moment = both;
            chosen.claims.push(date.claim);
        }
    }
    chosen
}
