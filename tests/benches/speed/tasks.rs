//! Commands on tasks, each timed from its start to its exit.

use std::{fs, path::Path, process::Command};

use fastrand::Rng;
use tempfile::TempDir;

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

/// The same tasks, in Factotum and in Taskwarrior.
struct Rivals<'a> {
    bench: &'a Bench,
    ours: TempDir,
    theirs: TempDir,
}

impl<'a> Rivals<'a> {
    /// Tasks that Factotum has already are not imported twice.
    fn with_tasks(bench: &'a Bench, ours: TempDir, tasks: &str) -> Self {
        let rivals = Self { bench, ours, theirs: bench.scratch() };
        let file = rivals.theirs.path().join("tasks.json");
        fs::write(&file, tasks).expect("a file");
        fs::write(rivals.theirs.path().join(".taskrc"), "data.location=~/.task\n").expect("a file");
        output(rivals.factotum().arg("import").arg(&file));
        output(rivals.task().arg("import").arg(&file));
        rivals
    }

    fn factotum(&self) -> Command {
        self.bench.factotum(self.ours.path())
    }

    fn task(&self) -> Command {
        isolated("task".into(), self.theirs.path())
    }

    fn compare(&self, name: &str, arguments: &[&str], filter: &[&str], report: &str) -> Row {
        let found = output(self.factotum().args(arguments)).lines().count();
        let counted = output(self.task().args(filter).arg("count"));
        assert_eq!(counted.trim(), found.to_string(), "both must find the same tasks");
        let [figure, other] = interleaved(
            RUNS,
            [&mut || whole(self.factotum().args(arguments)), &mut || {
                whole(self.task().args(filter).arg(report))
            }],
        );
        Row::new(format!("{name} ({found} found)"), Milliseconds(figure))
            .against("Taskwarrior", Milliseconds(other))
            .target(Target::TimesAsFast(3.0))
    }

    fn lists(&self, kind: &str) -> [Row; 2] {
        let open = ["status:pending"];
        [
            self.compare(&format!("`list`, {kind}"), &["list"], &open, "list"),
            self.compare(&format!("`list --json`, {kind}"), &["list", "--json"], &open, "export"),
        ]
    }
}

pub(crate) fn against_taskwarrior(bench: &Bench) -> Vec<Row> {
    let plain = Rivals::with_tasks(bench, bench.scratch(), &data::plain_tasks());
    let detailed = Rivals::with_tasks(bench, bench.home(Size::Usual), &data::tasks(0..1));
    let mut rows = Vec::from(plain.lists("plain tasks"));
    rows.extend(detailed.lists("tasks with details"));
    for (name, words) in SEARCHES {
        let patterns: Vec<_> = words.iter().map(|word| format!("/{word}/")).collect();
        let filter: Vec<_> = patterns.iter().map(String::as_str).collect();
        rows.push(detailed.compare(name, &[&["search"], words].concat(), &filter, "all"));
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
