//! From a file's bytes to its tasks.

use base::{Error, Result, text};
use jiff::ZonedDateTime;
use when::DateOrder;

use crate::{
    column::Choices,
    events,
    format::Format,
    google, ical,
    intake::{self, Intake},
    markdown, plain_csv,
    reading::Reading,
    table::Grid,
    taskwarrior, ticktick, todoist, todotxt,
};

/// The largest file that is read. Check a file's size against it before loading the file.
pub const MAX_BYTES: u64 = 256 << 20;

#[derive(Clone, Debug)]
pub struct Options {
    /// Times are converted to its zone, and words such as "tomorrow" count from it.
    pub now: ZonedDateTime,
    /// The user's usual order of day and month. It is tried first, and never settles a doubt.
    pub order: DateOrder,
    /// `None` to tell the format from the file.
    pub format: Option<Format>,
    /// The order that the user says this file has.
    pub stated_order: Option<DateOrder>,
    pub columns: Choices,
}

impl Options {
    /// For a file about which the user has said nothing.
    pub fn new(now: ZonedDateTime, order: DateOrder) -> Self {
        Self { now, order, format: None, stated_order: None, columns: Choices::new() }
    }
}

pub(crate) fn read_text(
    file_name: &str,
    text: &str,
    format: Format,
    options: &Options,
) -> Result<Reading> {
    let read = match format {
        Format::TodoTxt => todotxt::read,
        Format::Ical => read_calendar,
        Format::Taskwarrior => taskwarrior::read,
        Format::Markdown => markdown::read,
        Format::Google => google::read,
        Format::Csv | Format::Xlsx | Format::Todoist | Format::TickTick => {
            return read_grid(file_name, Grid::Text(text), format, options);
        }
    };
    in_the_order_shown(format, options, |intake| read(text, intake))
}

pub(crate) fn read_grid(
    file_name: &str,
    grid: Grid<'_>,
    format: Format,
    options: &Options,
) -> Result<Reading> {
    in_the_order_shown(format, options, |intake| match format {
        Format::Todoist => todoist::read(grid, file_name, intake),
        Format::TickTick => ticktick::read(grid, intake),
        _ => plain_csv::read(grid, intake),
    })
}

fn read_calendar(text: &str, intake: &mut Intake) -> Result<()> {
    intake.dates.defined_zones = events::defined_zones(text, intake.dates.today);
    ical::read(text, intake)
}

/// Reads again if the dates turn out to have their day and month the other way round.
fn in_the_order_shown(
    format: Format,
    options: &Options,
    read: impl Fn(&mut Intake) -> Result<()>,
) -> Result<Reading> {
    let read_in = |order| -> Result<Intake> {
        let mut intake = Intake::new(&options.now, order);
        intake.choices = options.columns.clone();
        read(&mut intake).map(|()| intake)
    };
    let mut intake = read_in(options.stated_order.unwrap_or(options.order))?;
    if options.stated_order.is_none()
        && let Some(order) = intake.dates.order_shown()?.filter(|order| *order != options.order)
    {
        intake = read_in(order)?;
    }
    Ok(intake.finish(format))
}

/// The file's text, with every line ending in `\n`.
pub(crate) fn text(bytes: &[u8]) -> Result<String> {
    if bytes.len() as u64 > MAX_BYTES {
        return Err(past_the_size_limit());
    }
    let text = base::decode(bytes).map_err(|fault| Error {
        suggestion: text!(
            "Export the tasks again as CSV, xlsx or another format that Factotum supports.",
            "请将任务重新导出为 CSV、xlsx 或 Factotum 支持的其他格式。"
        ),
        ..fault.into()
    })?;
    if text.trim().is_empty() {
        return Err(empty());
    }
    Ok(without_code_fence(&text.replace("\r\n", "\n").replace('\r', "\n")).to_owned())
}

/// Text copied from a chat comes inside one code fence. The lines keep their numbers.
fn without_code_fence(text: &str) -> &str {
    let inside = text.strip_prefix("```").and_then(|rest| rest.trim_end().strip_suffix("\n```"));
    let body = inside.and_then(|inside| inside.find('\n').map(|start| &inside[start..]));
    body.filter(|body| !body.contains("\n```")).unwrap_or(text)
}

/// Names the sheet, or the file in a zip, that an error is about.
pub(crate) fn in_part(name: &str, error: Error) -> Error {
    let message = &error.message;
    Error { message: text!("{name}: {message}", "{name}：{message}", message), ..error }
}

pub(crate) fn past_the_size_limit() -> Error {
    let limit = MAX_BYTES >> 20;
    intake::too_large(text!("The file is larger than {limit} MiB.", "文件超过了 {limit} MiB。"))
}

pub(crate) fn empty() -> Error {
    Error::new(
        "empty_file",
        text!("The file is empty.", "文件是空的。"),
        text!("Export it again from the other app.", "请从原来的应用重新导出。"),
    )
}
