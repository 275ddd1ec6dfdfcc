//! Cuts a calendar into its tasks.

use base::{Error, Result, text};

use super::{
    PRODUCT,
    lines::{Component, lines},
    whole_day,
};
use crate::intake::{Intake, within_limit};

#[derive(Default)]
pub(crate) struct Todo {
    pub line: u32,
    pub calendar_name: Option<String>,
    pub is_by_factotum: bool,
    pub own: Component,
    pub alarms: Vec<Component>,
    /// Lines that are not properties, with their numbers.
    pub strays: Vec<(u32, String)>,
    /// How many components inside it are open.
    depth: usize,
}

impl Todo {
    pub(crate) fn of(own: Component, alarms: Vec<Component>, is_by_factotum: bool) -> Self {
        Self { own, alarms, is_by_factotum, ..Self::default() }.finished()
    }

    fn finished(mut self) -> Self {
        whole_day::restore(&mut self.own, &mut self.alarms);
        self
    }
}

pub(super) fn each_todo(
    text: &str,
    intake: &mut Intake,
    mut each: impl FnMut(Todo, &mut Intake) -> Result<()>,
) -> Result<()> {
    within_limit(text.matches("BEGIN:VTODO").count())?;
    let mut open = None::<Todo>;
    let (mut calendar_name, mut is_by_factotum) = (None, false);
    let mut is_calendar = false;
    for line in lines(text) {
        let number = line.number;
        match (line.name.as_str(), line.component().as_deref(), &mut open) {
            ("END", Some("VTODO"), _) => {
                open.take().map_or(Ok(()), |todo| each(todo.finished(), intake))?
            }
            ("BEGIN", Some(kind @ ("VTODO" | "VEVENT" | "VJOURNAL" | "VCALENDAR")), _) => {
                is_calendar = true;
                report_unfinished(open.take(), intake)?;
                match kind {
                    "VCALENDAR" => (calendar_name, is_by_factotum) = (None, false),
                    "VTODO" => {
                        let calendar_name = calendar_name.clone();
                        open = Some(Todo {
                            line: number,
                            calendar_name,
                            is_by_factotum,
                            ..Todo::default()
                        });
                    }
                    _ => {
                        intake.events += u32::from(kind == "VEVENT");
                        let reason = text!(
                            "This is an event or a journal entry, not a task",
                            "这是日程或日志，不是任务"
                        );
                        intake.skip(number, reason, "")?;
                    }
                }
            }
            ("BEGIN", _, Some(todo)) => {
                if todo.depth == 0 {
                    todo.alarms.push(Component::default());
                }
                todo.depth += 1;
            }
            ("END", _, Some(todo)) => todo.depth = todo.depth.saturating_sub(1),
            (_, _, Some(todo)) => match (line.property(), todo.alarms.last_mut()) {
                (Some(property), Some(alarm)) if todo.depth > 0 => alarm.properties.push(property),
                (Some(property), _) => todo.own.properties.push(property),
                (None, _) => todo.strays.push((number, line.text.to_string())),
            },
            ("X-WR-CALNAME", _, None) => calendar_name = line.property().map(|it| it.value),
            ("PRODID", _, None) => is_by_factotum = line.text.ends_with(PRODUCT),
            _ => {}
        }
    }
    if !is_calendar {
        return Err(Error::new(
            "not_icalendar",
            text!("The file has no BEGIN:VCALENDAR line.", "文件中没有 BEGIN:VCALENDAR 这一行。"),
            text!("Export the list again as an .ics file.", "请重新将列表导出为 .ics 文件。"),
        ));
    }
    report_unfinished(open, intake)
}

fn report_unfinished(todo: Option<Todo>, intake: &mut Intake) -> Result<()> {
    let Some(todo) = todo else { return Ok(()) };
    let reason = text!(
        "The task is incomplete: it is cut off before END:VTODO",
        "任务内容不完整，缺少结尾的 END:VTODO"
    );
    intake.skip(todo.line, reason, todo.own.value("SUMMARY").unwrap_or(""))
}
