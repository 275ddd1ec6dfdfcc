//! Data folders of two sizes. They are made once a day, and kept beside the programs.

use std::{
    fs::{self, File},
    hash::{DefaultHasher, Hash, Hasher},
    ops::Range,
    path::{Path, PathBuf},
    time::Instant,
};

use fastrand::Rng;
use jiff::{SignedDuration, Timestamp};
use serde_json::{Map, json};
use tempfile::TempDir;

use super::{
    Bench, bulk, catalog,
    timing::output,
    words::{either, list, pick},
};

/// In a folder of the usual size.
const TASKS: usize = 10_000;
const MEMORIES: usize = 1_000;
const MESSAGES: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Size {
    Usual,
    Tenfold,
}

impl Bench {
    /// A copy of the seeded folder, on the same disk as the programs: `/tmp` may be in memory.
    pub(crate) fn home(&self, size: Size) -> TempDir {
        let (seeded, copy) = (self.seeded(size), self.scratch());
        copy_folder(&seeded, copy.path());
        copy
    }

    pub(crate) fn scratch(&self) -> TempDir {
        TempDir::new_in(&self.programs).expect("a scratch folder")
    }

    fn seeded(&self, size: Size) -> PathBuf {
        let cache = self.programs.join("speed-data");
        let current = cache.join(self.fingerprint());
        let folder = current.join(format!("{size:?}"));
        if folder.exists() {
            return folder;
        }
        if !current.exists() {
            fs::remove_dir_all(&cache).ok();
            fs::create_dir_all(&current).expect("a folder for the data");
        }
        let (home, shares) = match size {
            Size::Usual => (self.scratch(), 0..1),
            Size::Tenfold => (self.home(Size::Usual), 1..10),
        };
        let began = Instant::now();
        self.fill(home.path(), shares);
        fs::rename(home.keep(), &folder).expect("the data to be kept");
        eprintln!("Seeded {size:?} in {:.0?}", began.elapsed());
        folder
    }

    /// Changes with the day, the schema and the code that seeds.
    fn fingerprint(&self) -> String {
        let (empty, mut hasher) = (self.scratch(), DefaultHasher::new());
        output(self.factotum(empty.path()).arg("list"));
        let sources = [
            include_str!("data.rs"),
            include_str!("bulk.rs"),
            include_str!("catalog.rs"),
            include_str!("words.txt"),
        ];
        (today(), bulk::schema(empty.path()), sources).hash(&mut hasher);
        format!("{:x}", hasher.finish())
    }

    /// Each share is a folder of the usual size. Only the first goes through the model.
    fn fill(&self, home: &Path, shares: Range<usize>) {
        let (files, mut random) = (self.scratch(), Rng::with_seed(shares.start as u64));
        let file = |name: &str, text: String| {
            let path = files.path().join(name);
            fs::write(&path, text).expect("a file");
            path
        };
        let factotum = || {
            let mut command = self.factotum(home);
            command.env("FACTOTUM_MODELS", files.path());
            command
        };
        output(factotum().arg("import").arg(file("tasks.json", tasks(shares.clone()))));

        let memories = file("memories", memories(shares.clone()));
        output(
            factotum().args(["memory", "add", "-"]).stdin(File::open(memories).expect("a file")),
        );

        let mut servers = Map::new();
        for &vendor in &list("vendor")[shares.clone()] {
            catalog::write_skills(vendor, &home.join("skills"));
            servers.insert(vendor.to_lowercase(), catalog::server(vendor));
        }
        let servers = file("servers.json", json!({ "mcpServers": servers }).to_string());
        output(factotum().args(["mcp", "import"]).arg(servers));
        // Routing indexes the tools and skills.
        output(factotum().args(["route", "hello"]));

        if shares.start == 0 {
            output(self.factotum(home).args(["route", "hello"]));
        }
        bulk::add_chats(home, MESSAGES * shares.len(), &mut random);
        bulk::add_stand_in_vectors(home, &mut random);
    }
}

/// As Taskwarrior exports them. One in ten is open, and the newer a task, the likelier.
pub(crate) fn tasks(shares: Range<usize>) -> String {
    let mut random = Rng::with_seed(shares.start as u64);
    let day = |days: i64| {
        (today() + SignedDuration::from_hours(24 * days)).strftime("%Y%m%dT%H%M%SZ").to_string()
    };
    let task = |number: usize| {
        let place = number % TASKS;
        let age = (TASKS - place) as i64 / 10;
        let is_open =
            if place < TASKS - 1_000 { place.is_multiple_of(45) } else { !place.is_multiple_of(5) };
        let mut task = json!({
            "uuid": format!("00000000-0000-4000-8000-{number:012}"),
            "description": either("task", &mut random),
            "status": if is_open { "pending" } else { "completed" },
            "entry": day(-age - 1),
        });
        let due = if is_open { random.i64(-5..90) } else { -age };
        let optional = [
            ("end", f32::from(!is_open), json!(day(-age))),
            ("due", 0.6, json!(day(due))),
            ("project", 0.8, json!(pick("project", &mut random))),
            ("tags", 0.4, json!([pick("tag", &mut random)])),
            ("priority", 0.3, json!(if random.bool() { "H" } else { "L" })),
        ];
        for (name, chance, value) in optional {
            if random.f32() < chance {
                task[name] = value;
            }
        }
        format!("{task}\n")
    };
    (shares.start * TASKS..shares.end * TASKS).map(task).collect()
}

/// The usual tasks with only their titles: no due date, project, tag or priority.
pub(crate) fn plain_tasks() -> String {
    let plain = |line: &str| {
        let mut task: Map<_, _> = serde_json::from_str(line).expect("a task");
        task.retain(|name, _| !["due", "project", "tags", "priority"].contains(&name.as_str()));
        format!("{}\n", json!(task))
    };
    tasks(0..1).lines().map(plain).collect()
}

/// All different, within a share and between shares.
fn memories(shares: Range<usize>) -> String {
    let (mut random, mut seen) = (Rng::with_seed(0), std::collections::HashSet::new());
    let all = std::iter::repeat_with(|| either("memory", &mut random) + "\n");
    let distinct = all.filter(|text| seen.insert(text.clone()));
    distinct.take(shares.end * MEMORIES).skip(shares.start * MEMORIES).collect()
}

fn today() -> Timestamp {
    Timestamp::from_second(Timestamp::now().as_second() / 86_400 * 86_400).expect("a time")
}

fn copy_folder(from: &Path, to: &Path) {
    for entry in walkdir::WalkDir::new(from).min_depth(1) {
        let entry = entry.expect("the seeded folder");
        let copy = to.join(entry.path().strip_prefix(from).expect("a path inside it"));
        if entry.file_type().is_dir() {
            fs::create_dir(copy).expect("a folder");
        } else {
            fs::copy(entry.path(), &copy).expect("a copy");
            // Or the first write that is measured would wait for all of it to reach the disk.
            if entry.path().extension().is_some_and(|extension| extension == "db") {
                File::open(copy).and_then(|file| file.sync_all()).expect("a synced copy");
            }
        }
    }
}
