use std::{fs, path::Path};

use store::{
    Collection::{Catalog, History, Memories, Needs, Notes},
    Document,
};

use factotum_tests::models::real_models;

use super::{Scratch, document, open};

fn database(home: &Path) -> rusqlite::Connection {
    rusqlite::Connection::open(home.join("factotum.db")).expect("the database")
}

#[tokio::test]
async fn unchanged_text_is_never_embedded_twice() {
    let Scratch { store, folder } = Scratch::with_model().await;
    let (tea, bus) = ("Tea is in the top drawer", "The bus leaves at ten");
    store
        .index()
        .sync(Notes, &[document("a", tea), document("b", tea), document("c", bus)])
        .unwrap();
    assert_eq!(store.index().embed_pending(0).unwrap(), 3);
    assert_eq!(store.index().embed_pending(usize::MAX).unwrap(), 0);
    assert_eq!(store.embedder.embedded(), 2);

    // After a restart: one kept, one under a new key, one in another collection, and one changed.
    let store = open(folder.path(), real_models().await);
    let notes = [document("a", tea), document("b", "Tea is finished"), document("d", bus)];
    store.index().sync(Notes, &notes).unwrap();
    store.index().sync(History, &[document("a", tea)]).unwrap();
    assert_eq!(store.index().embed_pending(usize::MAX).unwrap(), 0);
    assert_eq!(store.embedder.embedded(), 1);
    assert_eq!(store.index().search(Notes, None, "公交车几点开？", 1).unwrap()[0].key, "d");
}

#[tokio::test]
async fn two_processes_share_the_work() {
    let Scratch { store, folder } = Scratch::with_model().await;
    let notes: Vec<_> = (0..40).map(|n| document(&n.to_string(), &format!("Note {n}"))).collect();
    store.index().sync(Notes, &notes).unwrap();
    let other = open(folder.path(), real_models().await);
    std::thread::scope(|threads| {
        for store in [&store, &other] {
            threads.spawn(|| store.index().embed_pending(usize::MAX).unwrap());
        }
    });
    assert_eq!(store.index().embed_pending(0).unwrap(), 0);
    assert_eq!(store.embedder.embedded() + other.embedder.embedded(), 40);
}

#[tokio::test]
async fn a_query_is_embedded_once_for_all_collections_until_it_is_forgotten() {
    let store = &Scratch::with_model().await.store;
    for collection in [Memories, History] {
        store.index().sync(collection, &[document("a", "The key is under the pot")]).unwrap();
    }
    store.index().embed_pending(usize::MAX).unwrap();
    for collection in [Memories, History] {
        store.index().search(collection, None, "Where is the key?", 3).unwrap();
    }
    assert_eq!(store.embedder.embedded(), 2);
    store.embedder.forget_queries();
    store.index().search(Memories, None, "Where is the key?", 3).unwrap();
    assert_eq!(store.embedder.embedded(), 3);
}

#[tokio::test]
async fn a_query_that_is_in_the_index_is_not_embedded_again() {
    let (scratch, need) = (Scratch::with_model().await, "The forecast for a city");
    scratch.remember(&["I live in Leeds", "My cat is called Tofu"]);
    let before = scratch.search(need);
    scratch.store.index().sync(Needs, &[document(need, need)]).unwrap();
    scratch.store.index().embed_pending(usize::MAX).unwrap();
    scratch.store.index().rest();
    assert_eq!(scratch.search(need), before);
    assert!(!scratch.store.embedder.is_loaded());
}

#[tokio::test]
async fn what_is_held_in_memory_follows_another_process() {
    let scratch = Scratch::with_model().await;
    let other = open(scratch.folder.path(), real_models().await);
    scratch.remember(&["I play the piano"]);
    assert_eq!(scratch.search("乐器")[0].key, "I play the piano");
    other.index().sync(Memories, &[document("violin", "I play the violin")]).unwrap();
    other.index().embed_pending(usize::MAX).unwrap();
    let found: Vec<_> = scratch.search("乐器").into_iter().map(|hit| hit.key).collect();
    assert_eq!(found, ["violin"]);
}

#[test]
fn documents_are_made_again_only_if_their_source_or_the_collection_changed() {
    let store = &Scratch::without_model().store;
    let is_made = |source: &str| {
        let mut made = false;
        let documents = || {
            made = true;
            vec![document(source, source)]
        };
        store.index().sync_from(Catalog, source, documents).unwrap();
        made
    };
    assert_eq!(["one", "one", "two", "two"].map(is_made), [true, false, true, false]);
    store.index().sync(Catalog, &[document("three", "three")]).unwrap();
    assert!(is_made("two"));
}

#[test]
fn an_unchanged_collection_is_not_written() {
    let scratch = Scratch::without_model();
    scratch.remember(&["one", "two"]);
    let watcher = database(scratch.folder.path());
    let version = || watcher.query_one("PRAGMA data_version", [], |row| row.get::<_, i64>(0));
    let before = version().unwrap();
    scratch.remember(&["two", "one", "two"]);
    assert_eq!(version().unwrap(), before);
    scratch.remember(&["two"]);
    assert_ne!(version().unwrap(), before);
}

#[tokio::test]
async fn another_model_s_vectors_are_ignored_and_made_again() {
    let scratch = Scratch::with_model().await;
    let texts: Vec<_> = (0..12).map(|n| format!("Shelf {n} holds jam")).collect();
    scratch.remember(&texts.iter().map(String::as_str).collect::<Vec<_>>());
    scratch.store.index().embed_pending(usize::MAX).unwrap();
    let before = scratch.search("jam");

    database(scratch.folder.path()).execute("UPDATE documents SET model = 'older'", []).unwrap();
    assert_eq!(scratch.store.index().embed_pending(0).unwrap(), 12);
    let midway = scratch.store.index().search(Memories, None, "jam", 12).unwrap();
    assert_eq!(midway.iter().filter(|hit| hit.similarity.is_none()).count(), 4);
    assert_eq!(scratch.store.index().embed_pending(usize::MAX).unwrap(), 0);
    assert_eq!(scratch.search("jam"), before);
}

#[tokio::test]
async fn collections_and_scopes_are_kept_apart() {
    for Scratch { store, folder: _folder } in Scratch::both().await {
        let said = |chat: &str, key: String, text: &str| Document {
            scope: Some(chat.into()),
            ..document(&key, text)
        };
        // More close matches in one chat than a search looks at.
        let mut history: Vec<_> = (0..70).map(|n| said("1", n.to_string(), "Piano")).collect();
        history.push(said("2", "lesson".into(), "The piano lesson moved to Friday afternoon"));
        store.index().sync(History, &history).unwrap();
        store.index().sync(Notes, &[document("tuner", "Call the piano tuner")]).unwrap();
        store.index().embed_pending(usize::MAX).unwrap();

        let keys = |collection, scope, query| -> Vec<_> {
            let hits = store.index().search(collection, scope, query, 5).unwrap();
            hits.into_iter().map(|hit| hit.key).collect()
        };
        assert_eq!(keys(History, Some("2"), "piano"), ["lesson"]);
        assert_eq!(keys(History, Some("2"), "钢琴").len(), usize::from(store.embedder.is_ready()));
        assert_eq!(keys(History, Some("3"), "piano"), [""; 0]);
        assert_eq!(keys(History, None, "piano").len(), 5);
        assert_eq!(keys(Notes, None, "piano"), ["tuner"]);
        assert_eq!(keys(Memories, None, "piano"), [""; 0]);
    }
}

#[tokio::test]
async fn a_removed_document_leaves_no_bytes() {
    let secret = "Qzxvkwombat hides the 翡翠 ring";
    let scratch = Scratch::with_model().await;
    let others: Vec<_> = (0..10).map(|n| format!("Ordinary ring number {n}")).collect();
    let mut texts: Vec<_> = others.iter().map(String::as_str).collect();
    texts.insert(4, secret);
    scratch.remember(&texts);
    scratch.store.index().embed_pending(usize::MAX).unwrap();

    let embedding = scratch.store.embedder.embed(secret).unwrap();
    let (vector, words) = (embedding.vector_bytes(), embedding.word_bytes());
    // Short stretches, since a long value may be split between pages.
    let traces = [b"zxvkwombat", "翡".as_bytes(), &vector[..16], &vector[900..916], &words[..16]];
    let found = || {
        let home = scratch.folder.path();
        database(home).execute_batch("PRAGMA wal_checkpoint(TRUNCATE)").unwrap();
        let files =
            ["factotum.db", "factotum.db-wal"].map(|name| fs::read(home.join(name)).unwrap());
        let bytes = files.concat();
        traces.map(|trace| bytes.windows(trace.len()).any(|window| window == trace))
    };
    assert_eq!(found(), [true; 5]);
    texts.remove(4);
    scratch.remember(&texts);
    assert_eq!(found(), [false; 5]);
    assert_eq!(scratch.store.upkeep().unregistered().unwrap(), [""; 0]);
}
