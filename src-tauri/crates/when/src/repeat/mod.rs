//! Repeating tasks: an RRULE, counted from the due date or from completion.

mod holidays;
mod lunar;
mod rule;
mod series;
mod times;
mod words;
mod workdays;
mod zones;

use base::{Error, Result, Text, shorten, text};
use jiff::{Span, civil::DateTime};

use crate::{when::When, workdays::Workdays};
pub(crate) use rule::{ByDay, Frequency, Rule};
pub use series::expand;
pub(crate) use times::TimeOfDay;

const LONGEST_RULE: usize = 500;
const LARGEST_COUNT: i16 = 9999;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repeat {
    rule: Box<Rule>,
    text: String,
    after_completion: bool,
}

/// One occurrence of a repeat, which may have been moved without the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occurrence {
    /// Where the rule put it. The series is counted from here.
    pub original: When,
    /// Where it is. It takes the place of those that it was put off to or past.
    pub due: When,
}

impl From<When> for Occurrence {
    fn from(due: When) -> Self {
        Self { original: due, due }
    }
}

impl Repeat {
    /// Checks an RRULE and puts it in its normal spelling.
    pub fn new(rrule: &str, after_completion: bool) -> Result<Self> {
        let shown = shorten(rrule, 80);
        if rrule.len() > LONGEST_RULE {
            return Err(bad_rule(text!(
                "A repeat rule may have at most {LONGEST_RULE} characters.",
                "重复规则最多只能有 {LONGEST_RULE} 个字符。"
            )));
        }
        let upper = rrule.trim().to_ascii_uppercase();
        let rule = Rule::parse(upper.strip_prefix("RRULE:").unwrap_or(&upper)).map_err(|part| {
            let part = shorten(part, 40);
            bad_rule(text!(
                "The repeat rule “{shown}” cannot be used: check {part}.",
                "无法使用重复规则“{shown}”：请检查 {part}。"
            ))
        })?;
        if !rule.can_occur() {
            return Err(bad_rule(text!(
                "The repeat rule “{shown}” does not match any real date.",
                "重复规则“{shown}”对应的日期不存在。"
            )));
        }
        Ok(Self::of(rule, after_completion))
    }

    fn of(rule: Rule, after_completion: bool) -> Self {
        Self { text: rule.to_string(), rule: Box::new(rule), after_completion }
    }

    /// The RRULE, with no `RRULE:` before it.
    pub fn rule(&self) -> &str {
        &self.text
    }

    pub fn after_completion(&self) -> bool {
        self.after_completion
    }

    /// Whether the rule has its own times of day, and so takes none from the due date.
    pub fn names_hours(&self) -> bool {
        !self.rule.hours.is_empty()
    }

    /// The rule with what it leaves to the due date written into it: the minute of its hours, and
    /// a month's end, so that "every month" from January 31 comes back to the 31st after February.
    pub fn anchored(&self, due: When) -> Self {
        let (mut rule, date) = ((*self.rule).clone(), due.date());
        if self.names_hours() && rule.minutes.is_empty() {
            rule.minutes.push(due.start().minute().into());
        }
        if rule.lunar && !self.after_completion {
            rule.anchor_to_the_moon(date);
        }
        if rule.is_plain() && !self.after_completion {
            match (rule.frequency, date.month(), date.day()) {
                (Frequency::Monthly, _, day @ 29..) => rule.pin(day.into()),
                (Frequency::Yearly, 2, 29) => {
                    rule.months = vec![2];
                    rule.pin(29);
                }
                _ => {}
            }
        }
        Self::of(rule, self.after_completion)
    }

    /// The first occurrence on or after `from`. Intervals count from there, so "every other
    /// Tuesday" begins on the nearest Tuesday.
    pub fn first(&self, from: When, workdays: &Workdays) -> Option<When> {
        self.rule.in_every_period().series(from, workdays).next()
    }

    /// The first occurrence from `now` on, of a rule with times. It is on the hour unless the rule
    /// names a minute.
    pub(crate) fn upcoming(&self, now: DateTime, workdays: &Workdays) -> Option<When> {
        let mut rule = self.rule.in_every_period();
        if rule.minutes.is_empty() {
            rule.minutes.push(0);
        }
        rule.series(When::At(now), workdays).next()
    }

    /// The occurrence that completing `this` one makes, and the rule for it; `None` when the rule
    /// has ended. Occurrences missed before the day of completion are passed over.
    pub fn next(
        &self,
        this: impl Into<Occurrence>,
        completed: DateTime,
        workdays: &Workdays,
    ) -> Option<(When, Self)> {
        let this = this.into();
        let mut rule = *self.anchored(this.original).rule;
        let is_to_come = |next: When| match rule.frequency {
            Frequency::Hourly => next.start() > completed,
            _ => next.date() >= completed.date(),
        };
        let (used, next) = if self.after_completion {
            (1, self.counted_from(completed, this.original, workdays)?)
        } else {
            self.later(this, completed, workdays).find(|(_, next)| is_to_come(*next))?
        };
        if let Some(count) = rule.count {
            let left = count.checked_sub(used.try_into().ok()?);
            rule.count = Some(left.filter(|left| *left > 0)?);
        }
        Some((next, Self::of(rule, self.after_completion)))
    }

    /// The rule that [`Self::next`] would turn into this one, on completing `this` occurrence.
    pub fn rewound(
        &self,
        this: Occurrence,
        completed: DateTime,
        workdays: &Workdays,
    ) -> Option<Self> {
        let counting =
            |count| Self::of(Rule { count, ..(*self.rule).clone() }, self.after_completion);
        let (_, after) =
            counting(self.rule.count.and(Some(LARGEST_COUNT))).next(this, completed, workdays)?;
        let used = after.rule.count.map_or(0, |left| LARGEST_COUNT - left);
        Some(counting(self.rule.count.map(|left| (left + used).min(LARGEST_COUNT))))
    }

    /// The first occurrence strictly later than `moment` in the series that begins at `due`.
    pub fn after(&self, due: When, moment: DateTime, workdays: &Workdays) -> Option<When> {
        if due.start() > moment {
            return Some(due);
        }
        self.all_after(due.into(), moment, workdays).next()
    }

    /// The occurrences after `this` one that are strictly later than `moment`. A series counted
    /// from completion has none that are known.
    pub fn all_after(
        &self,
        this: Occurrence,
        moment: DateTime,
        workdays: &Workdays,
    ) -> impl Iterator<Item = When> + use<> {
        let later = (!self.after_completion).then(|| self.later(this, moment, workdays));
        later.into_iter().flatten().map(|(_, next)| next).filter(move |next| next.start() > moment)
    }

    /// The occurrences after `this` one, from somewhere before `moment`. With each comes how much
    /// of `COUNT` is used before it; `this` uses one, even when it is off the rule.
    fn later(
        &self,
        Occurrence { original, due }: Occurrence,
        moment: DateTime,
        workdays: &Workdays,
    ) -> impl Iterator<Item = (usize, When)> + use<> {
        let rule = self.anchored(original).rule;
        let (start, end) = match rule.count {
            Some(count) => (original, count.unsigned_abs().into()),
            None => (rule.skip_towards(original, moment.max(due.start())), usize::MAX),
        };
        let later =
            rule.series(start, workdays).filter(move |next| next.start() > original.start());
        (1..end).zip(later).filter(move |(_, next)| next.start() > due.start())
    }

    fn counted_from(&self, completed: DateTime, due: When, workdays: &Workdays) -> Option<When> {
        let rule = &self.rule;
        let start = match rule.frequency {
            Frequency::Hourly => When::new(completed.date(), Some(completed.time()))?,
            _ => due.on(completed.date()),
        };
        // A month after January 31 is the end of February, which an RRULE would skip.
        let span = match rule.frequency {
            Frequency::Monthly if rule.is_plain() => Span::new().try_months(rule.interval),
            Frequency::Yearly if rule.is_plain() => Span::new().try_years(rule.interval),
            _ => return rule.series(start, workdays).find(|next| next.start() > start.end()),
        };
        self.first(start.on(start.date().checked_add(span.ok()?).ok()?), workdays)
    }
}

fn bad_rule(message: Text) -> Error {
    Error::new(
        "bad_repeat",
        message,
        text!(
            "Use a rule such as FREQ=WEEKLY;BYDAY=MO. A task cannot repeat more than once an hour.",
            "请使用类似 FREQ=WEEKLY;BYDAY=MO 的规则。任务最多每小时重复一次。"
        ),
    )
}
