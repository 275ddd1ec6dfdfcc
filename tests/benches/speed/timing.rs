//! Medians of runs that take turns, so that whatever else the machine does falls on all alike.

use std::{
    process::{Command, Stdio},
    time::{Duration, Instant},
};

pub(crate) fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}

/// Each one's median over `runs`, after a run that is not counted.
pub(crate) fn interleaved<const N: usize>(
    runs: usize,
    mut measures: [&mut dyn FnMut() -> f64; N],
) -> [f64; N] {
    let rounds: Vec<_> = (0..=runs).map(|_| measures.each_mut().map(|run| run())).collect();
    std::array::from_fn(|place| median(rounds[1..].iter().map(|round| round[place]).collect()))
}

/// What a command prints. It must succeed.
pub(crate) fn output(command: &mut Command) -> String {
    let output = command.stdout(Stdio::piped()).output();
    let output = output.unwrap_or_else(|cause| panic!("{command:?}: {cause}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).expect("UTF-8")
}

/// Milliseconds from a command's start to its exit.
pub(crate) fn whole(command: &mut Command) -> f64 {
    let began = Instant::now();
    output(command);
    milliseconds(began.elapsed())
}

pub(crate) fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}
