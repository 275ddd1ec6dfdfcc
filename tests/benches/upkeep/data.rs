//! A data folder after two years of use, or a multiple of that.

use std::{fs, path::Path};

use assistant::{Actor, Assistant, ChatId, MemoryId, Options};
use base::Home;
use fastrand::Rng;
use rusqlite::Connection;
use tempfile::TempDir;
use tokio::runtime::Runtime;

use crate::speed::{Bench, bulk, timing::output, words::either};

const TASKS: usize = 7_000;
const TURNS: usize = 3_600;
const MEMORIES: usize = 200;
const BACKUPS: usize = 11;
/// How many memories, and how many chats, are there to be erased.
pub(super) const DOOMED: usize = 3;

/// What real turns leave besides their words: vectors, tool results and recorded requests.
const TRACES: &str = r#"
    INSERT INTO document_vectors (rowid, collection, vector)
    SELECT id, collection, vec_normalize(unhex(replace(hex(zeroblob(384)), '00', '0000803F'))) FROM documents;
    INSERT INTO messages (turn, body)
    SELECT turn, json_object('role', 'tool', 'call_id', 'call', 'content', group_concat(replace('xxxxxxxx', 'x', body), ' '))
    FROM messages GROUP BY turn;
    INSERT INTO requests (turn, at, bytes, account, body)
    SELECT id, unixepoch(), 0, '{}', (SELECT json_group_array(json(body)) FROM messages WHERE id <= 400)
    FROM turns ORDER BY id DESC LIMIT 300;
    UPDATE requests SET bytes = octet_length(body);"#;

pub(super) struct Folder {
    pub(super) app: Assistant,
    pub(super) runtime: Runtime,
    pub(super) doomed_memories: Vec<MemoryId>,
    pub(super) doomed_chats: Vec<ChatId>,
    home: TempDir,
}

impl Folder {
    pub(super) fn seed(bench: &Bench, size: usize) -> Self {
        let (home, files, mut random) = (bench.scratch(), bench.scratch(), Rng::with_seed(1));
        let task = |number: usize| {
            let state = if number.is_multiple_of(10) { "" } else { "x " };
            format!("{state}{} n{number}\n", either("task", &mut random))
        };
        let tasks = files.path().join("todo.txt");
        fs::write(&tasks, (0..size * TASKS).map(task).collect::<String>()).expect("a file");
        output(bench.factotum(home.path()).arg("import").arg(tasks));
        bulk::add_chats(home.path(), 2 * size * TURNS, &mut random);

        let runtime = Runtime::new().expect("a runtime");
        let options = Options::new(Home::at(home.path()).expect("a home"), Actor::Window);
        let app = runtime.block_on(async { Assistant::open(options) }).expect("the assistant");
        let memory = |number| format!("{} (m{number})", either("memory", &mut random));
        let texts: Vec<_> = (0..size * MEMORIES).map(memory).collect();
        let memories =
            app.memories().add_memories(&texts).expect("the memories").into_iter().flatten();
        let doomed_memories: Vec<_> = memories.take(DOOMED).map(|memory| memory.id).collect();
        add_traces(home.path(), &doomed_memories);
        let chats = app.chats().list().expect("the chats").into_iter().map(|chat| chat.id);
        let doomed_chats = chats.step_by(7).take(DOOMED).collect();

        for _ in 0..BACKUPS {
            app.backups().back_up().expect("a backup");
        }
        let bytes = home.path().join("factotum.db").metadata().expect("the database").len();
        eprintln!("Seeded a database of {} MB", bytes / 1_000_000);
        Self { app, runtime, doomed_memories, doomed_chats, home }
    }

    pub(super) fn path(&self) -> &Path {
        self.home.path()
    }
}

/// Each doomed memory came from one turn, and was given to twenty more.
fn add_traces(home: &Path, doomed: &[MemoryId]) {
    let db = Connection::open(home.join("factotum.db")).expect("the database");
    db.execute_batch(TRACES).expect("the traces");
    for memory in doomed {
        let sql = format!(
            "INSERT INTO memory_links SELECT {memory}, id, iif(id = {memory}, 'source', 'given')
             FROM turns WHERE id % 170 = {memory} LIMIT 21;
             UPDATE messages SET body = json_set(body, '$.text', 'Remember: ' || (SELECT text FROM memories WHERE id = {memory}))
             WHERE id = (SELECT min(id) FROM messages WHERE turn = {memory});"
        );
        db.execute_batch(&sql).expect("the links");
    }
}
