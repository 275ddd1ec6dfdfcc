//! How often the router finds the right tool, and how often it is rightly sure.
//!
//! `cargo run --workspace --features benchmarks --example bench -- routing DATA_FOLDER`

use std::time::Instant;

use crate::common::{
    CHINESE_REQUESTS, Message, Shares, Stores, by_similarity, parse, print_times, rows,
};
use agent::ranking::{Entry, Kind, Ranker, Ranking};
use store::{Collection, Hit, Store};

const ROUTER: &str = "router";
const KEYWORDS: &str = "keywords only";
const TOP: usize = 8;
/// Every eleventh tool makes a catalogue of 19.
const SMALL_CATALOG_STEP: usize = 11;

#[derive(serde::Deserialize)]
struct Tool {
    name: String,
    description: String,
}

pub(crate) fn run() {
    let stores = Stores::new();
    let (english, chinese) = (catalog("routing-catalog"), catalog("routing-zh-catalog"));
    let (requests, none) = (rows("routing-queries"), rows("routing-none"));
    let is_courtesy = |row: &Message| ["greeting", "thank_you", "goodbye"].contains(&&*row.intent);
    let (courtesies, chatter): (Vec<_>, _) = rows("utterances").into_iter().partition(is_courtesy);

    load(&stores, &english);
    find(&stores, &english, &requests).print("routing");
    find(&stores, &english, &parse(CHINESE_REQUESTS)).print("Chinese requests, English catalogue");
    abstain(&stores, &english, &none).print("routing-none");
    abstain(&stores, &english, &courtesies).print("greetings, thanks and goodbyes");

    let small: Vec<_> = english.iter().step_by(SMALL_CATALOG_STEP).cloned().collect();
    let is_served = |row: &Message| small.iter().any(|entry| row.expect.contains(&entry.name));
    let (served, unserved): (Vec<_>, Vec<_>) = requests.into_iter().partition(is_served);
    load(&stores, &small);
    find(&stores, &small, &served).print("19 tools: requests for them");
    abstain(&stores, &small, &unserved[..unserved.len().min(300)])
        .print("19 tools: other requests");
    abstain(&stores, &small, &none).print("19 tools: routing-none");
    abstain(&stores, &small, &chatter).print("19 tools: to-do requests and small talk");

    load(&stores, &chinese);
    find(&stores, &chinese, &rows("routing-zh-queries")).print("routing-zh");
}

fn catalog(name: &str) -> Vec<Entry> {
    let entry = |Tool { name, description }| Entry {
        key: name.clone(),
        name,
        kind: Kind::Tool,
        description,
        triggers: Vec::new(),
    };
    rows(name).into_iter().map(entry).collect()
}

/// The baselines search plain "name: description" texts, kept in another collection.
fn load(stores: &Stores, catalog: &[Entry]) {
    let plain = |tool: &Entry| (tool.name.clone(), format!("{}: {}", tool.name, tool.description));
    stores.fill(Collection::Notes, catalog.iter().map(plain));
    let start = Instant::now();
    Ranker::new(catalog.to_vec()).prepare(&stores.with_model).expect("the catalogue to be indexed");
    stores.with_model.index().embed_pending(usize::MAX).expect("the vectors to be stored");
    println!("\nIndexing {} tools took {:.1?}", catalog.len(), start.elapsed());
}

fn route(store: &Store, catalog: &[Entry], query: &str) -> Ranking {
    Ranker::new(catalog.to_vec()).rank(store, query).expect("a ranking")
}

fn find(stores: &Stores, catalog: &[Entry], requests: &[Message]) -> Shares {
    let (mut shares, mut times) = (Shares::default(), Vec::new());
    for Message { text, expect, .. } in requests {
        let start = Instant::now();
        let routed = route(&stores.with_model, catalog, text);
        times.push(start.elapsed());

        let is_right = |place: usize| expect.contains(&catalog[place].name);
        let rankings = [(ROUTER, routed), (KEYWORDS, route(&stores.without, catalog, text))];
        for (name, Ranking { candidates, relevant, sure, .. }) in rankings {
            let among = |top| candidates.iter().take(top).any(|&(place, _)| is_right(place));
            shares.count(format!("{name}: first"), among(1));
            shares.count(format!("{name}: in the top {TOP}"), among(TOP));
            shares.count(format!("{name}: among those sent"), among(relevant));
            shares.count(format!("{name}: sure"), sure.is_some());
            if let Some(place) = sure {
                shares.count(format!("{name}: right when sure"), is_right(place));
            }
        }
        let hits =
            stores.with_model.index().search(Collection::Notes, None, text, 48).expect("a search");
        let dense = by_similarity(hits);
        let among = |top| dense.iter().take(top).any(|hit: &Hit| expect.contains(&hit.key));
        shares.count("dense only: first".into(), among(1));
        shares.count(format!("dense only: in the top {TOP}"), among(TOP));
    }
    print_times("\nRouting a request, embedding included", times);
    shares
}

fn abstain(stores: &Stores, catalog: &[Entry], messages: &[Message]) -> Shares {
    let mut shares = Shares::default();
    for message in messages {
        for (name, store) in [(ROUTER, &stores.with_model), (KEYWORDS, &stores.without)] {
            let ranking = route(store, catalog, &message.text);
            shares.count(format!("{name}: sure"), ranking.sure.is_some());
            shares.count(format!("{name}: sends anything"), ranking.relevant > 0);
        }
    }
    shares
}
