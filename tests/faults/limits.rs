//! Past each limit of docs/limits.md comes a clear refusal. The real command runs under a cap on
//! memory and processor time, so one that is slow or greedy about it is killed, and fails here.

use std::{
    fs::{self, File},
    io::{self, Cursor, Read},
    process::Stdio,
};

use factotum_tests::{
    door::Door,
    provider::Script,
    samples::{docx, paragraph, pdf_drawing, pdf_with_endless_font},
    terminal::{Finished, Terminal},
    wait::eventually,
};
use sandbox::Step;
use serde_json::{Value, json};
use tokio::process::Command;
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::support::{Socket, delta, factotum, run, text};

const CAPS: [&str; 3] = ["--data=805306368", "--cpu=60", "--core=0"];
const MIB: usize = 1 << 20;

async fn capped(terminal: &Terminal, command: &Command, input: impl Into<Stdio>) -> Finished {
    let command = command.as_std();
    let output = Command::new("prlimit")
        .args(CAPS)
        .arg(command.get_program())
        .args(command.get_args())
        .env_clear()
        .envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))))
        // Each thread's stack counts towards the cap, and there is one for each core.
        .envs([("TOKIO_WORKER_THREADS", "2"), ("RAYON_NUM_THREADS", "2")])
        .current_dir(terminal.folder.path())
        .stdin(input)
        .kill_on_drop(true)
        .output();
    let output = output.await.expect("prlimit to be installed");
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).expect("UTF-8"));
    Finished { code: output.status.code().unwrap_or(-1), stdout, stderr }
}

async fn run_capped(terminal: &Terminal, arguments: &[&str]) -> Finished {
    capped(terminal, &factotum(terminal, arguments), Stdio::null()).await
}

#[track_caller]
fn assert_says(error: &Value, code: &str, words: &str) {
    assert_eq!(error["code"], code, "{error}");
    let message = text(&error["message"]);
    assert!(message.contains(words) && message.len() < 500, "{error}");
    assert!(!text(&error["suggestion"]).is_empty());
}

#[track_caller]
fn assert_refused(finished: &Finished, code: &str, words: &str) {
    assert_eq!(finished.code, 1, "{code}, {words}: {}", finished.stderr);
    assert_says(&finished.last(), code, words);
}

fn put(terminal: &Terminal, name: &str, bytes: impl AsRef<[u8]>) -> File {
    let path = terminal.folder.path().join(name);
    fs::create_dir_all(path.parent().expect("a folder")).expect("a scratch folder");
    fs::write(&path, bytes).expect("a scratch file");
    File::options().read(true).write(true).open(path).expect("that file")
}

/// A file of 64 GiB that takes no room.
fn put_huge(terminal: &Terminal, name: &str) {
    put(terminal, name, "").set_len(64 << 30).expect("a sparse file");
}

#[tokio::test]
async fn a_long_or_endless_line_of_input() {
    let terminal = Terminal::open().await;
    for command in [&["ask"][..], &["add"], &["search"], &["route"], &["memory", "add"]] {
        let command = factotum(&terminal, &[command, &["-"]].concat());
        let endless = File::open("/dev/zero").unwrap();
        assert_refused(&capped(&terminal, &command, endless).await, "too_long", "16 MiB");
    }
    let long = "word ".repeat(MIB);
    for (command, words) in [(&["ask", "-"][..], "4 MiB"), (&["memory", "add", "-"], "2000")] {
        let (command, input) = (factotum(&terminal, command), put(&terminal, "in", &long));
        assert_refused(&capped(&terminal, &command, input).await, "too_long", words);
    }
    let lines = put(&terminal, "in", format!("{long}\r\nPay rent\r\n"));
    let said = capped(&terminal, &factotum(&terminal, &["add", "-"]), lines).await.records();
    assert_says(&said[0], "too_long", "4000");
    assert_eq!(said[1]["title"], "Pay rent");
    assert_eq!(terminal.model.requests().len(), 0);
}

fn chain(levels: usize) -> String {
    let rows: String = (1..levels).map(|id| format!("Step s{id},{id},{}\n", id - 1)).collect();
    format!("title,id,parent\nTop,0,\n{rows}")
}

#[tokio::test]
async fn an_import_that_is_too_large_or_too_deep() {
    let terminal = Terminal::open().await;
    put_huge(&terminal, "huge.csv");
    put(&terminal, "todo.txt", "a\n".repeat(1_000_001));
    put(&terminal, "chain.csv", chain(101));
    put(&terminal, "deep.json", "[".repeat(MIB));
    for (arguments, code, words) in [
        (&["import", "huge.csv"][..], "too_large", "256 MiB"),
        (&["import", "/dev/zero"], "too_large", "256 MiB"),
        (&["import", "todo.txt"], "file_too_large", "1000000 rows"),
        (&["import", "chain.csv"], "too_deep", "100 levels"),
        (&["import", "chain.csv", "--dry-run"], "too_deep", "100 levels"),
        (&["mcp", "import", "huge.csv"], "too_large", "32 MiB"),
        (&["mcp", "import", "deep.json"], "bad_json", "nesting depth"),
    ] {
        assert_refused(&run_capped(&terminal, arguments).await, code, words);
    }
    put(&terminal, "tasks.json", format!(r#"[{{"description":"a","x":{}"#, "[".repeat(MIB)));
    let skipped = run_capped(&terminal, &["import", "tasks.json"]).await.records().remove(0);
    assert!(text(&skipped["skipped"][0]["reason"]).contains("valid JSON"), "{skipped}");
    assert_eq!(run(&terminal, &["list", "--all"]).await.stdout, "");
}

#[tokio::test]
async fn subtasks_are_not_nested_past_the_limit_by_any_route() {
    let door = Door::open().await;
    fs::write(door.scratch("chain.csv"), chain(100)).unwrap();
    let request = json!({ "path": door.scratch("chain.csv"), "dry_run": false });
    door.call("import_tasks", json!({ "request": request })).await;
    let (top, under) = (door.add("Another").await, door.add("Its step").await);
    door.edit(&under["id"], json!({ "parent": top["id"] })).await;

    let line = json!({ "text": "Deeper", "defaults": { "parent": "100" } });
    assert_eq!(door.refusal("quick_add", json!({ "lines": [line] })).await, "too_deep");
    let moved = json!({ "ids": [top["id"]], "edit": { "parent": "99" } });
    assert_eq!(door.refusal("edit_tasks", moved).await, "too_deep");
    door.edit(&top["id"], json!({ "parent": "98" })).await;
}

fn archive(files: impl IntoIterator<Item = (String, u64)>) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, size) in files {
        let quickly = SimpleFileOptions::default().compression_level(Some(1));
        archive.start_file(name, quickly).expect("a part");
        io::copy(&mut io::repeat(b' ').take(size), &mut archive).expect("room");
    }
    archive.finish().expect("an archive").into_inner()
}

/// The same archive, whose directory says that its last file unpacks to ten bytes.
fn understated(mut archive: Vec<u8>) -> Vec<u8> {
    let entry = archive.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").expect("an entry");
    archive[entry + 24..entry + 28].copy_from_slice(&10_u32.to_le_bytes());
    archive
}

#[tokio::test]
async fn an_attachment_that_is_too_large_too_deep_or_a_bomb() {
    let terminal = Terminal::open().await;
    let bomb = archive([("word/document.xml".into(), 65 << 20)]);
    let bold: String = (0..140).map(|number| format!("<b id={number}>")).collect();
    let heavy_form = format!("%{}\nq Q", "x".repeat(100_000));
    let refused = [
        ("big.png", [&b"\x89PNG\r\n\x1A\n"[..], &vec![0; 5 * MIB]].concat(), "too_large", "5 MiB"),
        ("bomb.docx", bomb.clone(), "unpacks_too_large", "64 MiB"),
        ("deep.html", "<div>".repeat(190_000).into(), "too_intricate", "deep.html"),
        ("wide.html", "<br>".repeat(200_001).into(), "too_intricate", "wide.html"),
        ("copies.html", format!("<p>{bold}{}", "<p>x".repeat(90_000)).into(), "too_intricate", ""),
        ("loop.pdf", pdf_drawing(&["/X Do".into()], "/X Do"), "too_intricate", "loop.pdf"),
        ("busy.pdf", pdf_drawing(&["/X Do ".repeat(20_000)], &heavy_form), "too_intricate", ""),
    ];
    let attach = async |name| run_capped(&terminal, &["ask", "Read it", "--attach", name]).await;
    for (name, bytes, code, words) in refused {
        put(&terminal, name, bytes);
        assert_refused(&attach(name).await, code, words);
    }
    put(&terminal, "liar.docx", understated(bomb));
    let liar = attach("liar.docx").await.last();
    assert!(liar["code"] == "unpacks_too_large" || liar["code"] == "damaged", "{liar}");
    put_huge(&terminal, "huge.txt");
    assert_refused(&attach("huge.txt").await, "too_large", "20 MiB");
    put(&terminal, "note.txt", "A note");
    let eleven = [&["ask", "Read them"][..], &["--attach", "note.txt"].repeat(11)].concat();
    assert_refused(&run_capped(&terminal, &eleven).await, "too_many_files", "10");
    assert_eq!(terminal.model.requests().len(), 0);

    // XML is read as a stream, so its depth needs no limit.
    let [open, close] = ["<w:tbl><w:tr><w:tc>", "</w:tc></w:tr></w:tbl>"].map(|x| x.repeat(20_000));
    let nested = format!("{open}{}{close}", paragraph("", "Innermost"));
    put(&terminal, "deep.docx", docx(&[("document", &nested)]));
    terminal.model.push(Script::text("Read."));
    assert_eq!(attach("deep.docx").await.code, 0);
    assert!(terminal.model.requests()[0].to_string().contains("Innermost"));
}

#[tokio::test]
async fn a_document_that_exhausts_its_parser_is_named_wherever_it_is_met() {
    let terminal = Terminal::open().await;
    put(&terminal, "notes/font.pdf", pdf_with_endless_font());
    put(&terminal, "notes/marks.md", "*a".repeat(9 * MIB));
    put(&terminal, "notes/lease.md", "Two months of notice");
    let notes = terminal.folder.path().join("notes");
    let granted = run_capped(&terminal, &["folders", "add", "notes", "--index"]).await;
    let is_named = |name| {
        granted.stderr.contains(&format!("{name} could not be read within"))
            || granted.stderr.contains(&format!("Reading {name} would need more than"))
    };
    assert!(granted.code == 0 && is_named("font.pdf") && is_named("marks.md"), "{granted:?}");

    let page = Socket::serving(pdf_with_endless_font()).await;
    let calls = [
        ("read_file", json!({ "path": notes.join("font.pdf") }), "font.pdf"),
        ("read_note", json!({ "path": notes.join("marks.md") }), "marks.md"),
        ("fetch_url", json!({ "url": page.url }), page.url.as_str()),
    ];
    for (tool, arguments, _) in &calls {
        terminal.model.push(Script::call(tool, arguments));
    }
    terminal.model.push(Script::call("search_notes", json!({ "query": "notice" })));
    terminal.model.push(Script::text("Only the lease."));
    let finished = run_capped(&terminal, &["ask", "Read them", "--yes"]).await;
    assert_eq!(finished.code, 0, "{finished:?}");
    let mut results = finished.records().into_iter().filter(|event| event["type"] == "tool_result");
    for (_, _, name) in calls {
        assert_says(&results.next().unwrap()["outcome"]["error"], "too_demanding", name);
    }
    assert!(text(&results.next().unwrap()["outcome"]["text"]).ends_with("lease.md"));

    let attached = run_capped(&terminal, &["ask", "Read it", "--attach", "notes/font.pdf"]).await;
    assert_refused(&attached, "too_demanding", "font.pdf");
}

#[tokio::test]
async fn a_template_that_exhausts_memory_or_time() {
    let terminal = Terminal::open().await;
    let doubling = format!("{{% set s = 'ab' %}}{}{{{{ s }}}}", "{% set s = [s,s] %}".repeat(60));
    let comparing = format!(
        "{{% set s = [1] %}}{{% set t = [1] %}}{}{{{{ s < t }}}}",
        "{% set s = [s,s] %}{% set t = [t,t] %}".repeat(60)
    );
    for (template, words) in
        [(&doubling, "more than 256 MiB"), (&comparing, "more than 10 seconds")]
    {
        let yaml = format!("steps: [{{ tool: list_tasks }}]\noutput: {}", json!(template));
        put(&terminal, "home/workflows/heavy.yaml", yaml);
        let finished = run_capped(&terminal, &["workflow", "run", "heavy"]).await;
        assert!(finished.code == 1 && finished.stdout.contains(words), "{template}: {finished:?}");
    }

    let step = "- { for_each: range(200) | list, max: 200, tool: add_task, \
        with: { title: a, notes: \"{{ 'x' * 1000000 }}\" } }\n";
    put(&terminal, "home/workflows/heavy.yaml", format!("steps:\n{}", step.repeat(100)));
    let finished = run_capped(&terminal, &["workflow", "run", "heavy"]).await;
    assert!(finished.code == 1 && finished.stdout.contains("128 MiB"), "{}", finished.last());
}

/// Each list names the one before it nine times, which makes billions of items.
fn aliases() -> String {
    let list = |n: usize| format!("a{n}: &a{n} [{}]\n", vec![format!("*a{}", n - 1); 9].join(","));
    format!("a0: &a0 [x]\n{}", (1..12).map(list).collect::<String>())
}

#[tokio::test]
async fn a_skill_that_is_too_large_too_deep_or_a_bomb() {
    let terminal = Terminal::open().await;
    let skill =
        |name, more: &str| format!("---\nname: {name}\ndescription: Use when\n{more}\n---\nGo");
    put(&terminal, "long.md", skill("long", "") + &" on".repeat(MIB));
    put(&terminal, "bomb.zip", archive([("SKILL.md".into(), 101 << 20)]));
    put(&terminal, "many.zip", archive((0..5_001).map(|number| (format!("{number}.md"), 0))));
    for (name, words) in [("long.md", "1 MiB"), ("bomb.zip", "100 MiB"), ("many.zip", "5000 files")]
    {
        let finished = run_capped(&terminal, &["skills", "import", name]).await;
        assert_refused(&finished, "too_large", words);
        assert!(!finished.stdout.contains("home/skills"), "it names a scratch path: {finished:?}");
    }
    assert_eq!(fs::read_dir(terminal.home().join("skills")).unwrap().count(), 0);

    // A setting that cannot be read matters only if it is one of ours.
    let bomb = |number| format!("b{number}:\n  {}\n", aliases().replace('\n', "\n  "));
    let bombs: String = (0..100).map(bomb).collect();
    put(&terminal, "odd.md", skill("odd", &format!("{bombs}deep: {}", "[".repeat(100_000))));
    assert_eq!(run_capped(&terminal, &["skills", "import", "odd.md"]).await.last()["name"], "odd");
    put(&terminal, "deep.md", skill("deep", &format!("description: {}", "[".repeat(100_000))));
    let finished = run_capped(&terminal, &["skills", "import", "deep.md"]).await;
    assert_refused(&finished, "bad_frontmatter", "Line 4");
}

#[tokio::test]
async fn a_workflow_or_hooks_file_that_is_too_large_or_too_deep() {
    let terminal = Terminal::open().await;
    let giving = |output: &str| {
        format!("description: A\nsteps:\n  - {{ id: a, tool: list_tasks }}\noutput: {output}")
    };
    let saying = |template: String| giving(&json!(template).to_string());
    let aliases = format!("\n  {}", aliases().replace('\n', "\n  "));
    let faults = [
        ("long", saying("a".repeat(129 << 10)), "128 KiB"),
        ("deep", giving(&"[".repeat(100_000)), "Line 4"),
        ("aliases", giving(&aliases), "Line"),
        ("sum", saying(format!("{{{{ {}1 }}}}", "1+".repeat(50_000))), "500 characters"),
        ("filters", saying(format!("{{% if 1{} %}}", "|e".repeat(50_000))), "500 characters"),
        ("branches", saying(format!("{{% if 0 %}}{}", "{% elif 0 %}".repeat(9_000))), "100 elif"),
    ];
    for (name, yaml, _) in &faults {
        put(&terminal, &format!("home/workflows/{name}.yaml"), yaml);
    }
    let listed = run_capped(&terminal, &["workflow", "list"]).await;
    assert_eq!(listed.code, 0, "{listed:?}");
    for (name, _, words) in faults {
        let row = listed.records().into_iter().find(|row| row["name"] == name).expect(name);
        assert!(text(&row["problem"]["message"]).contains(words), "{row}");
    }
    fs::remove_dir_all(terminal.home().join("workflows")).unwrap();

    let (sum, signs) = ("1+".repeat(245), "-".repeat(490));
    let branches = "{% elif 0 %}".repeat(100);
    let most = format!("{{{{ {sum}1 }}}} {{{{ {signs}1 }}}}{{% if 0 %}}{branches}{{% endif %}}");
    put(&terminal, "home/workflows/most.yaml", saying(most));
    let finished = run_capped(&terminal, &["workflow", "run", "most"]).await;
    assert!(finished.code == 0 && text(&finished.last()["text"]).contains("246 1"), "{finished:?}");
    let flood = "{% for i in range(9000) %}{{ 'x' * 900000 }}{% endfor %}";
    put(&terminal, "home/workflows/flood.yaml", saying(flood.into()));
    let finished = run_capped(&terminal, &["workflow", "run", "flood"]).await;
    assert!(finished.code == 1 && finished.stdout.contains("over 1 MiB"), "{finished:?}");

    for (hooks, words) in [("[".repeat(100_000), "nesting depth"), (" ".repeat(MIB + 1), "1 MiB")] {
        put(&terminal, "home/hooks.json", hooks);
        let finished = run_capped(&terminal, &["ask", "Hello"]).await;
        assert!(finished.code == 1 && finished.stdout.contains(words), "{finished:?}");
    }
}

#[tokio::test]
async fn a_reply_that_never_ends() {
    let terminal = Terminal::open().await;
    let head = |kind| format!("HTTP/1.1 200 OK\r\ncontent-type: {kind}\r\n\r\n");
    let (stream, filler) = (head("text/event-stream"), "word ".repeat(4_000));
    let call = json!({ "index": 0, "id": "a", "function": { "arguments": filler } });
    for (start, again) in [
        (stream.clone(), delta(&json!({ "content": filler }))),
        (stream.clone(), delta(&json!({ "tool_calls": [call] }))),
        (stream + "data: ", filler.clone()),
        (head("application/json"), filler),
    ] {
        let socket = Socket::open(start, again).await;
        let mut ask = factotum(&terminal, &["ask", "Hello"]);
        let finished = capped(&terminal, ask.env("FACTOTUM_BASE_URL", &socket.url), Stdio::null());
        assert_refused(&finished.await, "provider_error", "too large");
    }
}

#[tokio::test]
async fn a_call_or_a_result_that_is_too_large_or_too_deep() {
    let terminal = Terminal::open().await;
    let server = concat!(env!("CARGO_MANIFEST_DIR"), "/servers/quirky.js");
    let journal = terminal.folder.path().join("journal");
    let entry = json!({ "command": "node", "args": [server], "env": { "JOURNAL": journal } });
    put(&terminal, "servers.json", json!({ "mcpServers": { "odd": entry } }).to_string());
    assert_eq!(run(&terminal, &["mcp", "import", "servers.json"]).await.code, 0);

    let script = |code: &str| json!({ "code": code }).to_string();
    let deep_value = "let a = []; for (let i = 0; i < 500; i++) a = [a]; a";
    let calls = [
        ("mcp__odd__huge", "{}".to_owned(), "too_large", ""),
        ("add_task", format!("{{\"title\":{}", "[".repeat(100_000)), "invalid_arguments", ""),
        ("run_script", script("'long'.repeat(1e6)"), "too_large", "1 MiB"),
        ("run_script", script(deep_value), "script_failed", "recursion"),
    ];
    for (tool, arguments, ..) in &calls {
        terminal.model.push(Script::call(tool, arguments));
    }
    terminal.model.push(Script::text("None of that worked."));
    let finished = run_capped(&terminal, &["ask", "Go on", "--yes"]).await;
    assert_eq!(finished.code, 0, "{}", finished.last());
    let mut results = finished.records().into_iter().filter(|event| event["type"] == "tool_result");
    for (_, _, code, words) in calls {
        assert_says(&results.next().unwrap()["outcome"]["error"], code, words);
    }
}

#[tokio::test]
async fn a_script_that_swallows_its_interruption_leaves_no_thread() {
    let threads = || {
        let threads = fs::read_dir("/proc/self/task").unwrap().flatten();
        let names =
            threads.filter_map(|thread| fs::read_to_string(thread.path().join("comm")).ok());
        names.filter(|name| name.trim() == "script.js").count()
    };
    for swallow in [
        "new Promise(spin)",
        "Promise.try(spin)",
        "Promise.all({ [Symbol.iterator]: spin })",
        "Promise.resolve({ get then() { spin() } })",
        "(async function* () { spin() })().next()",
    ] {
        let code = format!(
            "const spin = () => {{ for (;;); }}; tools.begin(); for (;;) try {{ {swallow} }} catch {{}}"
        );
        let mut script = sandbox::Script::start(code).unwrap();
        let Step::Call { reply, .. } = script.step().await else { panic!("it did not begin") };
        assert_eq!(threads(), 1);
        reply.send(Ok(Value::Null)).unwrap();
        drop(script);
        eventually(swallow, async || (threads() == 0).then_some(())).await;
    }
}
