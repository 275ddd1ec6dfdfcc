//! Commands on tasks, each timed from its start to its exit.

use std::{fs, path::Path};

use fastrand::Rng;

use super::{
    Bench,
    data::{self, Size},
    isolated,
    table::{Figure::Milliseconds, Row, Target},
    timing::{interleaved, output, whole},
    words::either,
};

const RUNS: usize = 21;
const SEARCHES: [(&str, &[&str]); 3] = [
    ("`search`, two words", &["Review", "invoice"]),
    ("`search`, two Chinese words", &["审核", "合同"]),
    ("`search`, one common word", &["invoice"]),
];

pub(crate) fn against_taskwarrior(bench: &Bench) -> Vec<Row> {
    let (ours, theirs) = (bench.home(Size::Usual), bench.scratch());
    let file = theirs.path().join("tasks.json");
    fs::write(&file, data::tasks(0..1)).expect("a file");
    fs::write(theirs.path().join(".taskrc"), "data.location=~/.task\n").expect("a file");
    let task = || isolated("task".into(), theirs.path());
    output(task().arg("import").arg(&file));

    let compare = |name: &str, arguments: &[&str], filter: &[&str], report: &str| {
        let found = output(bench.factotum(ours.path()).args(arguments)).lines().count();
        let counted = output(task().args(filter).arg("count"));
        assert_eq!(counted.trim(), found.to_string(), "both must find the same tasks");
        let [figure, other] = interleaved(
            RUNS / 3,
            [&mut || whole(bench.factotum(ours.path()).args(arguments)), &mut || {
                whole(task().args(filter).arg(report))
            }],
        );
        Row::new(format!("{name} ({found} found)"), Milliseconds(figure))
            .against("Taskwarrior", Milliseconds(other))
            .target(Target::TimesAsFast(3.0))
    };
    let mut rows = vec![compare("`list`", &["list"], &["status:pending"], "list")];
    for (name, words) in SEARCHES {
        let patterns: Vec<_> = words.iter().map(|word| format!("/{word}/")).collect();
        let filter: Vec<_> = patterns.iter().map(String::as_str).collect();
        rows.push(compare(name, &[&["search"], words].concat(), &filter, "all"));
    }
    rows
}

pub(crate) fn at_both_sizes(bench: &Bench) -> Vec<Row> {
    let homes = [Size::Usual, Size::Tenfold].map(|size| bench.home(size));
    let compare = |name: &str, measure: &dyn Fn(&Path, &mut Rng) -> f64| {
        let [mut usual, mut tenfold] = homes.each_ref().map(|home| {
            let mut random = Rng::with_seed(1);
            move || measure(home.path(), &mut random)
        });
        tenfold_row(name, interleaved(RUNS, [&mut usual, &mut tenfold]))
    };
    let mut rows = vec![compare("`add`", &|home, random| {
        let line = format!("{} tomorrow #Work @desk", either("task", random));
        whole(bench.factotum(home).args(["add", &line]))
    })];
    rows.extend(SEARCHES.map(|(name, words)| {
        compare(name, &|home, _| whole(bench.factotum(home).arg("search").args(words)))
    }));
    rows
}

pub(crate) fn tenfold_row(name: &str, [usual, tenfold]: [f64; 2]) -> Row {
    Row::new(format!("Ten times the size: {name}"), Milliseconds(tenfold))
        .against("the usual size", Milliseconds(usual))
        .target(Target::AtMostTimes(2.0))
}
