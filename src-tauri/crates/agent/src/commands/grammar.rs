//! The grammar for one message. It lets a command hold the message's words in their order, and no
//! others, so a model can neither invent nor translate.

use std::collections::BTreeSet;

use super::{Command, Slot, Subject, pass::OWN_VERBS, words};

pub(super) const MOST_LINES: usize = 8;
const MOST_SUBJECTS: usize = 20;

/// In GBNF. The rule `from-N` is any choice of pieces from the Nth on.
pub(super) fn for_message(commands: &[&Command], message: &str) -> String {
    let own = OWN_VERBS.map(|(verb, _)| literal(verb)).join(" | ");
    let commands: Vec<_> = commands.iter().map(|command| form(command)).collect();
    let mut rules = vec![
        format!("reply ::= {own} | command (\"\\n\" command){{0,{}}}", MOST_LINES - 1),
        format!("command ::= {}", commands.join(" | ")),
        "words ::= \" \" from-0".to_owned(),
    ];
    let pieces = words::pieces(message);
    for (place, piece) in pieces.iter().enumerate() {
        let (piece, next) = (spellings(piece), place + 1);
        rules.push(if next < pieces.len() {
            format!("from-{place} ::= {piece} (\" \"? from-{next})? | from-{next}")
        } else {
            format!("from-{place} ::= {piece}")
        });
    }
    rules.join("\n") + "\n"
}

fn form(command: &Command) -> String {
    let subject = match command.subject {
        Subject::None => String::new(),
        Subject::Optional => " words?".to_owned(),
        Subject::Required => " words".to_owned(),
        Subject::Several => format!(" (words (\";\" words){{0,{}}})?", MOST_SUBJECTS - 1),
    };
    let slots: String = command.slots.iter().map(slot).collect();
    format!("{}{subject}{slots}", literal(command.verb))
}

fn slot(Slot { label, choices }: &Slot) -> String {
    let choices: Vec<_> = choices.iter().map(|choice| literal(&format!(" {choice}"))).collect();
    let value = if choices.is_empty() { "words".to_owned() } else { choices.join(" | ") };
    format!(" ({} ({value}))?", literal(&format!(" | {label}")))
}

/// A model that wants a word in another case would otherwise take some other word.
fn spellings(piece: &str) -> String {
    let lower = piece.to_lowercase();
    let capital: String = piece.chars().take(1).flat_map(char::to_uppercase).collect();
    let capitalised = capital + &piece.chars().skip(1).collect::<String>();
    let all = BTreeSet::from([piece, &lower, &capitalised]);
    format!("({})", all.into_iter().map(literal).collect::<Vec<_>>().join(" | "))
}

fn literal(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}
