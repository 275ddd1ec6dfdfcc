//! What a program and all that it started take from the machine.

use std::{fs, thread::sleep, time::Duration};

/// The unit of /proc's CPU times, on every Linux that has a desktop.
const TICK: Duration = Duration::from_millis(10);

/// Proportional set size, in which a page that several processes share counts once.
pub(super) fn megabytes(program: u32) -> f64 {
    let kilobytes = |process| {
        let rollup = fs::read_to_string(format!("/proc/{process}/smaps_rollup")).ok()?;
        let line = rollup.lines().find_map(|line| line.strip_prefix("Pss:"))?;
        line.split_whitespace().next()?.parse::<f64>().ok()
    };
    family(program).into_iter().filter_map(kilobytes).sum::<f64>() / 1024.0
}

/// Of one core, over the coming period.
pub(super) fn cpu_percent(program: u32, period: Duration) -> f64 {
    let before = cpu_time(program);
    sleep(period);
    100.0 * (cpu_time(program) - before).div_duration_f64(period)
}

/// User and system time, with that of children that have ended.
fn cpu_time(program: u32) -> Duration {
    let ticks = |process| {
        let status = fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
        let times = status.rsplit_once(')')?.1.split_whitespace().skip(11).take(4);
        times.map(|time| time.parse::<u32>().ok()).sum::<Option<u32>>()
    };
    TICK * family(program).into_iter().filter_map(ticks).sum()
}

fn family(process: u32) -> Vec<u32> {
    let threads = fs::read_dir(format!("/proc/{process}/task")).expect("a running program");
    let children: String = (threads.flatten())
        .filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok())
        .collect();
    let children = children.split_whitespace().filter_map(|child| child.parse().ok());
    children.flat_map(family).chain([process]).collect()
}
