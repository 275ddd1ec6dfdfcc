//! The assistant, tested through its one door with a real database and a scripted model.

mod activity;
mod approvals;
mod architecture;
mod chat;
mod chat_tools;
mod command_line;
mod data;
#[cfg(target_os = "linux")]
mod doctor;
#[cfg(target_os = "linux")]
mod logs;
mod manual;
mod moves;
mod overdue;
mod own_model;
mod parity;
mod postponing;
mod project_order;
mod projects;
#[cfg(target_os = "linux")]
mod providers;
mod receipt_values;
mod reminders;
mod repeats;
mod reports;
mod saved_filters;
mod statistics;
#[cfg(target_os = "linux")]
mod tables;
mod task_tools;
mod tasks;
mod transfer;
mod undo;
mod waiting;
