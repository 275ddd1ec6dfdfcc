//! Markdown checklists, with the signs that Obsidian Tasks uses for dates, priorities and repeats.

use base::{Priority, Result, Status, text};
use jiff::{Timestamp, ZonedDateTime, civil::Time};
use when::When;

use crate::{
    dates::{Dates, local_day, spell_rule},
    draft::{Draft, one_line, paragraphs},
    inline,
    intake::{Intake, numbered, within_limit},
    item::Item,
    tree::{self, Outline},
};

#[derive(Clone, Copy, PartialEq)]
enum Sign {
    Due,
    Start,
    Created,
    Completed,
    Repeat,
    Priority(Priority),
}

const SIGNS: &[(&str, Sign)] = &[
    ("📅", Sign::Due),
    ("due:", Sign::Due),
    ("🛫", Sign::Start),
    ("⏳", Sign::Start),
    ("➕", Sign::Created),
    ("✅", Sign::Completed),
    ("❌", Sign::Completed),
    ("🔁", Sign::Repeat),
    ("🔺", Sign::Priority(Priority::High)),
    ("⏫", Sign::Priority(Priority::High)),
    ("🔼", Sign::Priority(Priority::Medium)),
    ("🔽", Sign::Priority(Priority::Low)),
    ("⏬", Sign::Priority(Priority::Low)),
];

/// Obsidian Tasks has no sign for this. The person follows in the same word.
const WAITING: &str = "waiting:";
const WHEN_DONE: &str = " when done";

/// Whether checklist items outnumber the lines that could be tasks of a todo.txt.
pub(crate) fn is_checklist(text: &str) -> bool {
    let lines = text.lines().take(1000).filter(|line| !line.trim().is_empty());
    let (items, others): (Vec<_>, Vec<_>) = lines.partition(|line| checkbox(line).is_some());
    let others = others.iter().filter(|line| !line.starts_with(['#', ' ', '\t']));
    !items.is_empty() && items.len() >= others.count()
}

pub(crate) fn read(text: &str, intake: &mut Intake) -> Result<()> {
    within_limit(text.lines().filter_map(checkbox).count())?;
    let lines = || {
        let mut fence = None;
        numbered(text).map(move |(number, line)| (number, line, is_code(&mut fence, line)))
    };
    let levels = lines().filter(|line| !line.2).filter_map(|line| Some(heading(line.1)?.0));
    let project_level = levels.min();
    let (mut project, mut under) = (None, None);
    let mut outline = Outline::default();
    let (mut blank_lines, mut is_in_prose) = (0, false);
    for (number, line, is_code) in lines() {
        let words = line.trim();
        if words.is_empty() {
            blank_lines += 1;
            continue;
        }
        let follows_blank = std::mem::take(&mut blank_lines) > 0;
        let continues_prose = std::mem::take(&mut is_in_prose);
        let indent = indent(line);
        let owner = outline.parent_at(indent);
        if let Some((status, body)) = checkbox(line).filter(|_| !is_code) {
            let mut draft = Draft::at(number);
            read_body(&mut draft, body, &mut intake.dates);
            let item = &mut draft.item;
            (item.status, item.parent) = (status, owner);
            (item.project, item.heading) = (project.clone(), under.clone());
            outline.open(indent, intake.add(draft)?);
        } else if let Some(owner) = owner {
            let notes = &mut intake.draft(owner).item.notes;
            notes.push_str(if follows_blank { "\n\n" } else { "\n" });
            let quoted = line.trim_start().strip_prefix('>');
            notes.push_str(quoted.map_or(words, |rest| rest.strip_prefix(' ').unwrap_or(rest)));
        } else if let Some((level, name)) = heading(line).filter(|_| !is_code) {
            under = Some(name.to_owned());
            if Some(level) == project_level {
                project = under.take();
            }
        } else if bullet(line).is_some() && !is_code {
            intake.skip(
                number,
                text!("The list item has no checkbox", "列表项没有复选框"),
                words,
            )?;
        } else {
            is_in_prose = true;
            if !continues_prose {
                let reason =
                    text!("Text outside the checklist was left out", "清单以外的文字未导入");
                intake.warn(number, reason, words)?;
            }
        }
    }
    Ok(())
}

/// Whether a line is part of a fenced block. `fence` is the mark that opened the current one.
fn is_code(fence: &mut Option<&str>, line: &str) -> bool {
    let line = line.trim_start();
    match *fence {
        Some(mark) => *fence = Some(mark).filter(|_| !line.starts_with(mark)),
        None => {
            let opens =
                |mark: &&str| line.starts_with(mark) && !line.trim_start_matches('`').contains('`');
            *fence = ["```", "~~~"].into_iter().find(opens);
            return fence.is_some();
        }
    }
    true
}

fn indent(line: &str) -> usize {
    let spaces = line.chars().take_while(|c| c.is_whitespace());
    spaces.map(|space| if space == '\t' { 4 } else { 1 }).sum()
}

fn heading(line: &str) -> Option<(usize, &str)> {
    let name = line.trim_start_matches('#');
    let level = line.len() - name.len();
    ((1..=6).contains(&level) && name.starts_with(char::is_whitespace))
        .then(|| (level, name.trim()))
}

/// The text of a list item.
fn bullet(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let number = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let marks: &[char] = if number.len() < line.len() { &['.', ')'] } else { &['-', '*', '+'] };
    let rest = number.strip_prefix(marks)?;
    rest.starts_with(|c: char| c.is_whitespace() || c == '[').then(|| rest.trim_start())
}

fn checkbox(line: &str) -> Option<(Status, &str)> {
    let (mark, body) =
        bullet(line).unwrap_or(line.trim_start()).strip_prefix('[')?.split_once(']')?;
    let status = match mark.trim() {
        _ if body.starts_with(['(', '[', ':']) => return None,
        // Themes give these marks icons of their own; none of them closes a task.
        "" | ">" | "<" | "!" | "?" | "*" => Status::Open,
        "x" | "X" | "✓" | "✔" | "√" => Status::Done,
        "/" => Status::Doing,
        "-" | "~" => Status::Cancelled,
        _ => return None,
    };
    Some((status, body))
}

/// The sign that begins a word, and what follows it there.
fn sign(word: &str) -> Option<(&'static str, Sign, &str)> {
    SIGNS.iter().find_map(|(mark, sign)| {
        Some((*mark, *sign, word.strip_prefix(mark)?.trim_start_matches('\u{FE0F}')))
    })
}

/// `#12` is a reference to an issue, not a tag.
fn tag(word: &str) -> Option<&str> {
    let is_name = |name: &&str| name.contains(|c: char| c.is_alphabetic() || c == '%');
    inline::after('#', word).filter(is_name)
}

fn person(word: &str) -> Option<&str> {
    word.strip_prefix(WAITING).filter(|name| !name.is_empty())
}

fn is_syntax(_: usize, word: &str) -> bool {
    tag(word).is_some() || person(word).is_some() || sign(word).is_some()
}

fn read_body(draft: &mut Draft, body: &str, dates: &mut Dates) {
    let body = one_line(body);
    let words: Vec<_> = inline::words(&body).collect();
    let mut repeat = None;
    // Each run is a sign or tag, with the plain words that follow it.
    for run in words.chunk_by(|_, next| !is_syntax(0, next.trim_end())) {
        let mut plain = run;
        if let Some(name) = tag(run[0].trim_end()) {
            draft.item.tags.push(inline::decode(name));
            plain = &run[1..];
        } else if let Some(name) = person(run[0].trim_end())
            && draft.item.waiting_for.is_none()
        {
            draft.item.waiting_for = Some(inline::decode(name));
            plain = &run[1..];
        } else if let Some((mark, sign, attached)) = sign(run[0]) {
            let value = format!("{attached}{}", run[1..].concat());
            let value = value.trim_start();
            let is_repeat =
                ["every", "FREQ=", "RSCALE=", "每"].iter().any(|start| value.starts_with(start));
            let rest = match sign {
                Sign::Priority(priority) => {
                    draft.item.priority = priority;
                    Some(value)
                }
                Sign::Repeat if is_repeat && repeat.is_none() => {
                    repeat = Some(value.trim_end().to_owned());
                    Some("")
                }
                Sign::Repeat => None,
                _ => read_date(draft, mark, sign, value, dates),
            };
            if let Some(rest) = rest {
                draft.item.title += rest;
                plain = &[];
            }
        }
        draft.item.title.extend(plain.iter().map(|word| inline::unescape(0, word, is_syntax)));
    }
    if let Some(words) = repeat {
        let from_completion =
            words.strip_suffix(WHEN_DONE).map(|it| it.replacen("every", "every!", 1));
        dates.set_repeat(draft, "🔁", &from_completion.unwrap_or(words));
    }
    if draft.item.title.trim().is_empty() {
        draft.item.title = body;
    }
}

/// Reads the date that begins `text`, and gives the rest. With no date there, the sign is only
/// part of the title.
fn read_date<'a>(
    draft: &mut Draft,
    mark: &str,
    sign: Sign,
    text: &'a str,
    dates: &mut Dates,
) -> Option<&'a str> {
    let mut words = inline::words(text);
    let is_date =
        |word: &&str| word.starts_with(char::is_numeric) && word.contains(['-', '/', '年', '月']);
    let day = words.next().filter(is_date)?;
    let time = words.next().filter(|word| Time::strptime("%H:%M", word.trim_end()).is_ok());
    let (date, rest) = text.split_at(day.len() + time.map_or(0, str::len));
    let (date, item) = (date.trim_end(), &draft.item);
    match sign {
        Sign::Due if item.due.is_none() => dates.read_due(draft, mark, date),
        Sign::Start if item.start.is_none() => draft.item.start = dates.day(draft, mark, date),
        Sign::Created => draft.item.created = dates.stamp(draft, mark, date),
        Sign::Completed => draft.item.completed = dates.stamp(draft, mark, date),
        _ => draft.keep(mark, date),
    }
    Some(rest)
}

pub(crate) fn write(items: &[Item], now: &ZonedDateTime) -> String {
    let mut lines = Vec::new();
    let mut project = None;
    for section in tree::sections(items) {
        let new_project = section.project.filter(|name| project.replace(*name) != Some(name));
        for (marks, name) in [("#", new_project), ("##", section.heading)] {
            lines.extend(name.map(|name| format!("{marks} {}\n", one_line(name))));
        }
        for (depth, item) in section.tasks {
            let indent = "  ".repeat(depth);
            lines.push(format!("{indent}{}", write_task(item, now)));
            // Quoted, so that a checklist in the notes does not become subtasks.
            lines.extend(paragraphs(&item.notes).lines().map(|line| format!("{indent}  > {line}")));
        }
        lines.push(String::new());
    }
    lines.join("\n")
}

fn write_task(item: &Item, now: &ZonedDateTime) -> String {
    let mark = match item.status {
        Status::Open => ' ',
        Status::Doing => '/',
        Status::Done => 'x',
        Status::Cancelled => '-',
    };
    let mut words = vec![format!("- [{mark}]"), inline::escape(&item.title, is_syntax)];
    words.extend(item.tags.iter().map(|name| {
        let is_number = !name.contains(char::is_alphabetic);
        format!(
            "#{}",
            inline::encode_where(name, |at, c| c.is_whitespace() || is_number && at == 0)
        )
    }));
    words.extend(item.waiting_for.iter().map(|name| format!("{WAITING}{}", inline::encode(name))));
    match item.priority {
        Priority::High => words.push("⏫".into()),
        Priority::Medium => {}
        Priority::Low => words.push("🔽".into()),
    }
    let repeat = item.repeat.as_ref().map(|repeat| {
        // Words would give a due date to a task that has none.
        match repeat.todoist_words().filter(|_| item.due.is_some()) {
            Some(words) if repeat.after_completion() => words.replacen('!', "", 1) + WHEN_DONE,
            Some(words) => words,
            None => spell_rule(repeat),
        }
    });
    let day = |at: Option<Timestamp>| at.map(|at| local_day(at, now).to_string());
    let fields = [
        ("🔁", repeat),
        ("➕", day(item.created)),
        ("🛫", item.start.map(|start| start.to_string())),
        ("📅", item.due.map(When::spelt)),
        (if item.status == Status::Cancelled { "❌" } else { "✅" }, day(item.completed)),
    ];
    words.extend(fields.into_iter().filter_map(|(sign, value)| Some(format!("{sign} {}", value?))));
    words.join(" ")
}
