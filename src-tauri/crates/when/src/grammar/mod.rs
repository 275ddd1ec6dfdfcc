//! Recursive descent over tokens, one file for each kind of phrase. `attempt` and `longest` go back
//! when a rule fails. No rule recurses and every loop is bounded, so reading a line is linear.

/// Consumes the longest word that matches the pattern, and gives the expression.
macro_rules! take {
    ($parser:expr, $pattern:pat $(if $guard:expr)? => $value:expr) => {
        $parser.take(|word| match word {
            $pattern $(if $guard)? => Some($value),
            _ => None,
        })
    };
}

/// Whether the next word matches the pattern.
macro_rules! sees {
    ($parser:expr, $pattern:pat) => {
        $parser.peek().is_some_and(|next| next.words.iter().any(|word| matches!(word.0, $pattern)))
    };
}

mod annual;
mod calendar;
mod choice;
mod clock;
mod day;
mod moment;
mod notice;
mod number;
mod recurrence;
mod stretch;
mod surroundings;
mod times;
mod weekdays;
mod zone;

use jiff::civil::Date;

use crate::{
    context::Context,
    lexer::{Kind, Token, Word},
    syntax::Day,
};

/// How far back a word that ends here may have begun, in tokens.
const LONGEST_WORD: usize = 6;
/// How far a word such as "move" may stand from the phrase that it bears on, in tokens.
const REACH_OF_A_WORD: usize = 12;

type Rule<'a, T> = fn(&mut Parser<'a>) -> Option<T>;

#[derive(Clone, Copy)]
pub(crate) struct Parser<'a> {
    tokens: &'a [Token],
    pub position: usize,
    cx: &'a Context,
}

impl<'a> Parser<'a> {
    pub(crate) fn new(tokens: &'a [Token], position: usize, cx: &'a Context) -> Self {
        Self { tokens, position, cx }
    }

    /// Whether nothing but a full stop is left.
    pub(crate) fn is_done(mut self) -> bool {
        self.mark(".。");
        self.peek().is_none()
    }

    fn peek(&self) -> Option<&'a Token> {
        self.tokens.get(self.position)
    }

    fn previous(&self) -> Option<&'a Token> {
        self.tokens.get(self.position.checked_sub(1)?)
    }

    fn at_han(&self) -> bool {
        self.peek().is_some_and(|next| next.kind == Kind::Han)
    }

    fn is_glued(&self) -> bool {
        self.peek().is_some_and(|next| next.glued)
    }

    pub(crate) fn take<T>(&mut self, select: impl Fn(Word) -> Option<T>) -> Option<T> {
        let mut longest_first = self.peek()?.words.iter().rev();
        let (value, length) =
            longest_first.find_map(|(word, length)| Some((select(*word)?, length)))?;
        self.position += length;
        Some(value)
    }

    fn expect(&mut self, wanted: Word) -> Option<()> {
        self.take(|word| (word == wanted).then_some(()))
    }

    pub(crate) fn eat(&mut self, wanted: Word) -> bool {
        self.expect(wanted).is_some()
    }

    /// Consumes one of the punctuation marks.
    pub(crate) fn mark(&mut self, marks: &str) -> Option<&'a str> {
        let token = self.peek().filter(|next| next.is_mark(marks))?;
        self.position += 1;
        Some(&token.text)
    }

    /// Consumes one of the marks if it has no space on either side.
    fn tight_mark(&mut self, marks: &str) -> Option<&'a str> {
        self.attempt(|p| p.is_glued().then(|| p.mark(marks))?.filter(|_| p.is_glued()))
    }

    /// Whether the word ends just before here.
    pub(crate) fn follows(&self, wanted: Word) -> bool {
        self.follows_any(|word| word == wanted)
    }

    fn follows_any(&self, wanted: impl Fn(Word) -> bool) -> bool {
        let before = self.tokens[..self.position].iter().rev().take(LONGEST_WORD);
        before.zip(1..).any(|(token, distance)| {
            token.words.iter().any(|(word, length)| *length == distance && wanted(*word))
        })
    }

    /// Whether the word is among the last few.
    fn comes_after(&self, wanted: Word) -> bool {
        self.has_read(self.position.saturating_sub(REACH_OF_A_WORD), |word| word == wanted)
    }

    /// Whether such a word lies between `start` and here.
    pub(crate) fn has_read(&self, start: usize, wanted: impl Fn(Word) -> bool) -> bool {
        let read = self.tokens[start..self.position].iter().zip(start..);
        read.flat_map(|(token, at)| {
            token.words.iter().map(move |(word, length)| (word, at + length))
        })
        .any(|(word, end)| end <= self.position && wanted(*word))
    }

    fn date_of(&self, day: &Day) -> Option<Date> {
        day.resolve(self.cx.now.date(), &self.cx.workdays)
    }

    /// Runs a rule, and goes back if it fails.
    fn attempt<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let value = rule(&mut ahead)?;
        *self = ahead;
        Some(value)
    }

    /// Whether a rule would succeed here.
    fn ahead<T>(mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> bool {
        rule(&mut self).is_some()
    }

    /// Runs the rule that reads furthest; of equals, the first.
    fn longest<T>(&mut self, rules: &[Rule<'a, T>]) -> Option<T> {
        let readings = rules.iter().rev().filter_map(|rule| {
            let mut ahead = *self;
            rule(&mut ahead).map(|value| (value, ahead))
        });
        let (value, ahead) = readings.max_by_key(|(_, ahead)| ahead.position)?;
        *self = ahead;
        Some(value)
    }
}

/// Turns a condition into an `Option`, so that `?` can give up on it.
fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}
