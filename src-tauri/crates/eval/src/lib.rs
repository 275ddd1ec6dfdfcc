//! Evaluation and skill trials. They drive the assistant from above, and [`Core`] is the door to both.

mod cases;
mod door;
mod evaluations;
mod grading;
mod own;
mod trials;

pub use cases::{Case, Fault, GivenTask, StandIn, reading::read_cases, suites::shipped};
pub use door::{Core, typescript_bindings};
pub use evaluations::{
    EvaluationEstimate, EvaluationPart, EvaluationRequest, EvaluationRun, EvaluationState,
    Evaluations, SkillUnderTest,
};
pub use grading::{
    CaseCall, CaseResult, Observed,
    scorecard::{EvaluationCost, Score},
};
