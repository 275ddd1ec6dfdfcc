//! Tasks, projects and reports.

mod add;
mod briefing;
mod commands;
mod invented;
mod list;
mod project;
mod report;
mod saved_reports;
mod transfer;
mod update;
mod wording;

pub(crate) use self::commands::ABILITY;
use crate::declare::{Declaration, declare};

pub(crate) const TOOLS: &[Declaration] = &[
    declare::<add::AddTask>(),
    declare::<list::ListTasks>(),
    declare::<update::UpdateTask>(),
    declare::<report::GetTaskReport>(),
    declare::<report::SaveReport>(),
    declare::<saved_reports::ReadReports>(),
    declare::<saved_reports::DeleteReport>(),
    declare::<project::EditProject>(),
    declare::<transfer::ImportTasks>(),
    declare::<transfer::ExportTasks>(),
];
