//! The app beside a blank Tauri window, watched from outside: by its pixels, and through /proc.

mod rig;
mod seat;
mod typing;
mod usage;

use std::{thread::sleep, time::Duration};

use crate::speed::{
    Bench,
    data::Size,
    table::{
        Figure::{Megabytes, Milliseconds, Percent},
        Row,
        Target::{AtMost, AtMostTimes},
    },
    timing::{interleaved, median},
};
use rig::{CHAT, Rig};
use typing::{ask_something, type_in_quick_add, type_in_the_chat};

const BLANK: &str = "a blank window";
const LAUNCHES: usize = 9;
const MEMORY_READINGS: usize = 3;
const QUICK_ADDS: usize = 5;
/// By then the closed window has been destroyed.
const IN_THE_TRAY_AFTER: Duration = Duration::from_secs(40);
/// The app frees the search model after ten idle minutes.
const FREED_AFTER: Duration = Duration::from_secs(10 * 60 + 15);
const CPU_PERIOD: Duration = Duration::from_secs(30);

pub(crate) fn measure(bench: &Bench) -> Vec<Row> {
    let mut rig = Rig::start(bench);
    let (usual, tenfold) = (bench.home(Size::Usual), bench.home(Size::Tenfold));
    let [blank_launch, usual_launch, tenfold_launch] = interleaved(
        LAUNCHES,
        [
            &mut || rig.launch(&rig.blank, usual.path()).milliseconds,
            &mut || rig.launch(&rig.app, usual.path()).milliseconds,
            &mut || rig.launch(&rig.app, tenfold.path()).milliseconds,
        ],
    );
    let [blank_memory, open_memory] = interleaved(
        MEMORY_READINGS,
        [&mut || rig.idle_megabytes(&rig.blank, usual.path()), &mut || {
            rig.idle_megabytes(&rig.app, usual.path())
        }],
    );

    rig.close_window();
    sleep(IN_THE_TRAY_AFTER);
    let quick_adds: Vec<_> = (0..QUICK_ADDS).map(|_| type_in_quick_add(&mut rig.seat)).collect();
    rig.open_from_the_tray();
    let (quiet_keys, streaming_keys) = type_in_the_chat(&mut rig.seat, &rig.model);

    vec![
        Row::new("Launch to a usable list", Milliseconds(usual_launch))
            .against(BLANK, Milliseconds(blank_launch))
            .target(AtMostTimes(1.3)),
        Row::new("Launch to a usable list, at ten times the size", Milliseconds(tenfold_launch))
            .against("the usual size", Milliseconds(usual_launch))
            .target(AtMostTimes(2.0)),
        Row::new("Memory with the window open", Megabytes(open_memory))
            .against(BLANK, Megabytes(blank_memory))
            .target(AtMostTimes(1.35)),
        Row::new("Shortcut to a letter in quick add, the first time", Milliseconds(quick_adds[0]))
            .target(AtMost(100.0)),
        Row::new("Shortcut to a letter in quick add", Milliseconds(median(quick_adds)))
            .target(AtMost(100.0)),
        Row::new("Key to letter as a reply streams, 95th percentile", Milliseconds(streaming_keys))
            .against("with no reply", Milliseconds(quiet_keys))
            .target(AtMost(100.0)),
    ]
}

/// The app as it waits for most of the day: after a chat and a quick add, with its window closed.
pub(crate) fn in_the_tray(bench: &Bench) -> Vec<Row> {
    let mut rig = Rig::start(bench);
    let home = bench.home(Size::Usual);
    // Some systems take back a program's unused pages over time, so the blank window waits as long.
    let blank = rig.launch(&rig.blank, home.path()).process;
    sleep(IN_THE_TRAY_AFTER);
    let early_blank_memory = usage::megabytes(blank);
    sleep(FREED_AFTER - IN_THE_TRAY_AFTER + CPU_PERIOD);
    let late_blank_memory = usage::megabytes(blank);

    let process = rig.launch(&rig.app, home.path()).process;
    rig.seat.settled(CHAT);
    ask_something(&mut rig.seat, &rig.model);
    rig.close_window();
    sleep(IN_THE_TRAY_AFTER);
    type_in_quick_add(&mut rig.seat);
    let loaded_memory = usage::megabytes(process);

    sleep(FREED_AFTER - IN_THE_TRAY_AFTER);
    let cpu = usage::cpu_percent(process, CPU_PERIOD);
    vec![
        Row::new("Memory in the tray, with the search model loaded", Megabytes(loaded_memory))
            .against(BLANK, Megabytes(early_blank_memory)),
        Row::new(
            "Memory in the tray, once that model is freed",
            Megabytes(usage::megabytes(process)),
        )
        .against(BLANK, Megabytes(late_blank_memory))
        .target(AtMostTimes(1.1)),
        Row::new("CPU in the tray", Percent(cpu)).target(AtMost(0.2)),
    ]
}
