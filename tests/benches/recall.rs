//! How often the right memory is found, how often an unrelated message gets one, and how fast.
//!
//! `cargo run --workspace --features benchmarks --example bench -- recall DATA_FOLDER [speed]`

#[allow(dead_code, reason = "each benchmark uses a part")]
use std::{
    collections::BTreeSet,
    fs,
    time::{Duration, Instant},
};

use crate::common::{
    CHINESE_REQUESTS, Message, Shares, Stores, by_similarity, parse, print_times, rows,
};
use serde::Deserialize;
use store::{Collection::Memories, Hit, Store};

const TOP: usize = 3;
const MANY: usize = 10_000;

#[derive(Deserialize)]
struct Fact {
    conv: String,
    id: String,
    text: String,
}

#[derive(Deserialize)]
struct Question {
    conv: String,
    question: String,
    expect: Vec<String>,
}

/// One memory in both languages, and messages in both that should bring it up.
#[derive(Deserialize)]
struct Personal {
    en: String,
    zh: String,
    asked: Vec<String>,
}

pub(crate) fn run() {
    let stores = Stores::new();
    if std::env::args().nth(3).is_some_and(|mode| mode == "speed") {
        return speed(&stores);
    }
    let unrelated = [rows("routing-none"), rows("utterances"), parse(CHINESE_REQUESTS)];
    let unrelated: Vec<Message> = unrelated.into_iter().flatten().collect();
    conversations(&stores, "memory", &unrelated);
    conversations(&stores, "memory-zh", &unrelated);
    let memories: Vec<Personal> = parse(include_str!("data/personal-memories.jsonl"));
    for size in [1, 4, memories.len()] {
        personal(&stores, &memories, size, &unrelated);
    }
}

/// Each conversation is a store of its own, and is sent its share of the unrelated messages.
fn conversations(stores: &Stores, set: &str, unrelated: &[Message]) {
    let facts: Vec<Fact> = rows(&format!("{set}-facts"));
    let questions: Vec<Question> = rows(&format!("{set}-questions"));
    let names: BTreeSet<_> = questions.iter().map(|question| &question.conv).collect();
    let mut shares = Shares::default();
    for (number, &name) in names.iter().enumerate() {
        let own = facts.iter().filter(|fact| fact.conv == *name);
        stores.fill(Memories, own.map(|fact| (fact.id.clone(), fact.text.clone())));
        for Question { question, expect, .. } in questions.iter().filter(|row| row.conv == *name) {
            find(stores, question, expect, &mut shares);
        }
        abstain(stores, unrelated.iter().skip(number).step_by(names.len()), &mut shares);
    }
    shares.print(set);
}

fn personal(stores: &Stores, memories: &[Personal], size: usize, unrelated: &[Message]) {
    let mut shares = Shares::default();
    let groups: Vec<_> =
        memories.chunks(size).flat_map(|few| [(few, false), (few, true)]).collect();
    for (number, &(few, is_chinese)) in groups.iter().enumerate() {
        let text = |memory: &Personal| if is_chinese { &memory.zh } else { &memory.en }.clone();
        stores.fill(Memories, few.iter().map(|memory| (memory.en.clone(), text(memory))));
        for memory in few {
            for message in &memory.asked {
                find(stores, message, std::slice::from_ref(&memory.en), &mut shares);
            }
        }
        abstain(stores, unrelated.iter().skip(number).step_by(groups.len()), &mut shares);
    }
    shares.print(&format!("first-person memories, {size} to a store"));
}

fn searches(stores: &Stores, query: &str) -> [(&'static str, Vec<Hit>); 2] {
    [("index", &stores.with_model), ("keywords only", &stores.without)].map(|(name, store)| {
        (name, store.index().search(Memories, None, query, 48).expect("a search"))
    })
}

fn find(stores: &Stores, query: &str, expect: &[String], shares: &mut Shares) {
    let is_right = |hit: &Hit| expect.contains(&hit.key);
    let found = searches(stores, query);
    for (name, hits) in &found {
        let mut given = hits.iter().filter(|hit| hit.relevant).take(TOP);
        shares.count(format!("{name}: in the top {TOP}"), hits.iter().take(TOP).any(is_right));
        shares.count(format!("{name}: in the top {TOP} of the relevant"), given.any(is_right));
    }
    let [(_, hits), _] = found;
    let is_found = by_similarity(hits).iter().take(TOP).any(is_right);
    shares.count(format!("dense only: in the top {TOP}"), is_found);
}

fn abstain<'a>(stores: &Stores, messages: impl Iterator<Item = &'a Message>, shares: &mut Shares) {
    for message in messages {
        for (name, hits) in searches(stores, &message.text) {
            let gets_any = hits.iter().any(|hit| hit.relevant);
            shares.count(format!("{name}: an unrelated message gets a memory"), gets_any);
        }
    }
}

/// The facts are repeated to make up the number, which spares the model and no search.
fn speed(stores: &Stores) {
    let store = &stores.with_model;
    let (before, start) = (resident_mib(), Instant::now());
    store.embedder.embed("Is the model loaded?");
    println!("Loading the model took {:.0?}", start.elapsed());

    for set in ["memory", "memory-zh"] {
        let facts: Vec<Fact> = rows(&format!("{set}-facts"));
        let texts = facts.iter().map(|fact| fact.text.clone()).cycle();
        let questions: Vec<Question> = rows(&format!("{set}-questions"));
        let questions = &questions[..questions.len().min(200)];
        time(store, &format!("{set}: embedding a question"), questions, |query| {
            store.embedder.embed_query(query);
        });
        if let (Some(before), Some(after), "memory") = (before, resident_mib(), set) {
            println!("The model holds {} MiB", after - before);
        }
        stores.fill(Memories, (0..MANY).map(|key| key.to_string()).zip(texts));
        time(
            store,
            &format!("{set}: recall among {MANY}, embedding included"),
            questions,
            |query| {
                store.index().search(Memories, None, query, TOP).expect("a search");
            },
        );
    }
}

fn time(store: &Store, name: &str, questions: &[Question], work: impl Fn(&str)) {
    let before = processor_time();
    let timed = questions.iter().map(|Question { question, .. }| {
        store.embedder.forget_queries();
        let start = Instant::now();
        work(question);
        start.elapsed()
    });
    print_times(name, timed.collect());
    if let Some((before, after)) = before.zip(processor_time()) {
        println!("  mean processor time {:.1?}", (after - before) / questions.len() as u32);
    }
}

/// Of all threads, on Linux. Unlike the clock, it leaves out waiting for other programs.
fn processor_time() -> Option<Duration> {
    let of_thread = |thread: fs::DirEntry| {
        let counts = fs::read_to_string(thread.path().join("schedstat")).ok()?;
        counts.split(' ').next()?.parse().ok().map(Duration::from_nanos)
    };
    fs::read_dir("/proc/self/task").ok()?.flatten().map(of_thread).sum()
}

/// On Linux.
fn resident_mib() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
    Some(line.trim().trim_end_matches(" kB").parse::<u64>().ok()? / 1024)
}
