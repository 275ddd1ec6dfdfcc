//! Reads the commands that a model wrote.

use super::{Command, Subject, grammar::MOST_LINES, words};

#[derive(Clone)]
pub(super) struct Line {
    pub(super) command: &'static Command,
    pub(super) subjects: Vec<String>,
    pub(super) slots: Vec<(&'static str, String)>,
}

/// Nothing unless every line is a command, in the words of the message. Half of a request must not
/// pass for all of it.
pub(super) fn read_all(
    commands: &[&'static Command],
    reply: &str,
    message: &str,
) -> Option<Vec<Line>> {
    let mut lines: Vec<&str> = Vec::new();
    for line in reply.lines().map(str::trim).filter(|line| !line.is_empty()) {
        // To complete a repeating task twice would skip its next time.
        if !lines.contains(&line) {
            lines.push(line);
        }
    }
    if !(1..=MOST_LINES).contains(&lines.len()) {
        return None;
    }
    lines.into_iter().map(|line| read(commands, line, message)).collect()
}

fn read(commands: &[&'static Command], line: &str, message: &str) -> Option<Line> {
    let mut parts = line.split('|').map(first_word);
    let (verb, subject) = parts.next()?;
    let command = *commands.iter().find(|command| command.verb == verb)?;
    let subjects = subject.split(';').filter(|subject| !subject.trim().is_empty());
    let subjects: Vec<_> =
        subjects.map(|subject| words::as_said(subject, message)).collect::<Option<_>>()?;
    let fits = match command.subject {
        Subject::None => subjects.is_empty(),
        Subject::Optional => subjects.len() <= 1,
        Subject::Required => subjects.len() == 1,
        Subject::Several => true,
    };
    let read_slot = |(label, value): (&str, &str)| {
        let slot = command.slots.iter().find(|slot| slot.label == label)?;
        let value = if slot.choices.is_empty() {
            words::as_said(value, message).filter(|value| !value.is_empty())?
        } else {
            slot.choices.contains(&value).then(|| value.to_owned())?
        };
        Some((slot.label, value))
    };
    let slots = parts.map(read_slot).collect::<Option<_>>()?;
    fits.then_some(Line { command, subjects, slots })
}

fn first_word(part: &str) -> (&str, &str) {
    let part = part.trim();
    part.split_once(' ').map_or((part, ""), |(word, rest)| (word, rest.trim()))
}
