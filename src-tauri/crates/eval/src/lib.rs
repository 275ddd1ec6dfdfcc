//! What an evaluation is made of: cases, their grading, and scorecards. It runs nothing.

mod case;
mod grading;
mod pattern;
mod reading;
mod scorecard;
mod suites;
mod tasks;

pub use case::{Case, Fault, GivenTask, StandIn};
pub use grading::{CaseCall, CaseResult, Observed};
pub use reading::read_cases;
pub use scorecard::{CaseChange, CaseComparison, EvaluationCost, Score, Scorecard, compare};
pub use suites::{SHIPPED, cases_at, shipped};
