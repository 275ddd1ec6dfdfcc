//! What a script can do, and how it is ended.

use std::{
    fs,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

use assistant::{Actor, Answer, Effect, TurnState};
use factotum_tests::{
    door::Door,
    tools::{StandIn, source},
    wait::eventually,
};
use serde_json::{Value, json};

use super::{Ran, answering, begin, text};

async fn run(door: &Door, code: &str, answer: Answer) -> Ran {
    answering(door, begin(door, None, "run_script", json!({ "code": code })), answer).await
}

async fn value(door: &Door, code: &str) -> Value {
    run(door, code, Answer::Once).await.result
}

/// With a tool, `post`, and the count of its calls.
async fn with_post(effect: Effect) -> (Door, Arc<AtomicUsize>) {
    let count = Arc::new(AtomicUsize::new(0));
    let counter = count.clone();
    let post = StandIn::new("post", "", move |_| counter.fetch_add(1, Ordering::SeqCst).into());
    let post = source([post.with_effect(effect)]);
    (Door::open_with(move |options| options.tools = vec![post.clone()]).await, count)
}

#[tokio::test]
async fn the_value_is_what_is_returned_or_the_last_expression() {
    let door = Door::open().await;
    door.add("买牛奶").await;
    for code in [
        "tools.list_tasks().tasks[0].title",
        "const { tasks } = await tools.list_tasks({});\ntasks[0].title",
        "const { tasks } = tools.list_tasks({});\nreturn tasks[0].title // the first",
        "const [page] = await Promise.all([tools.list_tasks({})]); return page.tasks[0].title",
        "async function main() { return (await tools.list_tasks()).tasks[0].title }\nmain()",
        "for (task of tools.list_tasks().tasks) console.log(task.title)",
    ] {
        assert_eq!(value(&door, code).await, "买牛奶", "{code}");
    }
    assert_eq!(value(&door, "return { n: new Set([1, 1, 2]) }").await, json!({ "n": [1, 2] }));
    let unawaited = "[1, 2].forEach(async () => { await 0; await 0; await tools.list_tasks() })";
    assert_eq!(
        value(&door, unawaited).await,
        "The script returned nothing. Already done: list_tasks ×2."
    );
}

#[tokio::test]
async fn inner_calls_are_audited_and_kept_from_the_model() {
    let door = Door::open().await;
    door.add("Buy quinces").await;
    let ran = run(&door, "tools.list_tasks().total", Answer::Deny).await;
    assert_eq!((ran.result, ran.outcome.inner.len()), (json!(1), 1));
    assert!(!door.last_request().to_string().contains("quinces"));
    let latest = door.assistant.tools().activity(Default::default()).unwrap().remove(0).attempt;
    assert_eq!((latest.actor, latest.tool.as_str()), (Actor::Script, "list_tasks"));
}

#[tokio::test]
async fn a_failed_call_throws_its_code_and_suggestion() {
    let door = Door::open().await;
    let code = "[['update_task', { ids: ['9'], status: 'done' }], ['update_task', {}], ['nothing'],
        ['run_script', { code: '1' }]].map(([name, given]) => {
        try { tools[name](given) } catch (e) { return e instanceof Error && e.suggestion && e.code }
    })";
    assert_eq!(
        value(&door, code).await,
        json!(["not_found", "invalid_arguments", "unknown_tool", "nested_script"])
    );
}

#[tokio::test]
async fn an_error_names_its_line_and_what_was_done() {
    let door = Door::open().await;
    for (code, ending) in [
        ("tools.list_tasks();\n\nmissing.title", "Already done: list_tasks ×1."),
        ("tools.list_tasks();\n\nreturn tools.nothing()", "list_tasks ×1. Failed: 1."),
        ("tools.list_tasks();\n\nlet let let", "No tool call succeeded."),
    ] {
        let result = value(&door, code).await;
        let message = text(&result["error"]["message"]);
        assert!(message.contains("at line 3:") && message.ends_with(ending), "{message}");
    }
}

#[tokio::test]
async fn each_inner_call_asks_and_a_denial_ends_the_script() {
    let (door, posts) = with_post(Effect::Outside).await;
    let code = "for (let n = 0; n < 3; n++) try { tools.post() } catch {}";
    let denied = run(&door, code, Answer::Deny).await;
    assert_eq!((denied.asked.len(), text(&denied.result["error"]["code"])), (1, "denied"));
    assert_eq!((posts.load(Ordering::SeqCst), denied.outcome.irreversible), (0, false));

    let allowed = run(&door, code, Answer::Once).await;
    assert_eq!((allowed.asked.len(), posts.load(Ordering::SeqCst)), (3, 3));
    assert!(allowed.outcome.irreversible);
}

#[tokio::test]
async fn a_servers_tool_can_be_called_and_its_json_is_parsed() {
    let door = Door::open().await;
    let server = "/servers/node_modules/@modelcontextprotocol/server-filesystem/dist/index.js";
    let (folder, file) = (door.scratch("bills"), door.scratch("bills/march.json"));
    fs::create_dir(&folder).unwrap();
    fs::write(&file, r#"{ "totals": [12, 30] }"#).unwrap();
    let args = json!([format!("{}{server}", env!("CARGO_MANIFEST_DIR")), folder]);
    let endpoint = json!({ "kind": "command", "command": "node", "args": args });
    let draft = json!({ "name": "files", "endpoint": endpoint });
    let id = door.call("save_server", json!({ "draft": draft })).await;
    door.assistant.servers().connect_servers(&[text(&id).to_owned()]).await.unwrap();

    let path = json!(file);
    let code = format!("tools.mcp__files__read_text_file({{ path: {path} }}).totals[1]");
    let ran = run(&door, &code, Answer::Once).await;
    assert_eq!((ran.result, ran.asked.len()), (json!(30), 1));
}

#[tokio::test]
async fn there_is_no_way_out_but_the_tools() {
    let door = Door::open().await;
    let code =
        "['require', 'process', 'fetch', 'XMLHttpRequest', 'WebSocket', 'std', 'os', 'tools']
        .filter((name) => name in globalThis)";
    assert_eq!(value(&door, code).await, json!(["tools"]));
    let module = door.scratch("module.js");
    fs::write(&module, "export default 1").unwrap();
    for name in [json!(module), json!("qjs:os")] {
        let result = value(&door, &format!("await import({name})")).await;
        assert!(text(&result["error"]["message"]).contains("could not load module"), "{result}");
    }
}

#[tokio::test]
async fn a_script_that_passes_a_limit_is_ended() {
    let (door, posts) = with_post(Effect::Reads).await;
    for (code, error, words) in [
        ("for (;;) try { for (;;); } catch {}", "timeout", "computing for 5 s"),
        ("for (;;) new Promise(() => { for (;;); })", "timeout", "computing for 5 s"),
        ("Array.from({ length: 100 }, () => new Uint8Array(1e6)).length", "out_of_memory", "64"),
        ("const down = () => down() + 1; down()", "script_failed", "stack"),
        ("'long'.repeat(1e6)", "too_large", "1 MiB"),
        ("await new Promise(() => {})", "script_failed", "never settles"),
        ("for (;;) try { tools.post() } catch {}", "too_many_calls", "post ×1000"),
    ] {
        let result = value(&door, code).await;
        assert_eq!(result["error"]["code"], error, "{code}: {result}");
        assert!(text(&result["error"]["message"]).contains(words), "{code}: {result}");
    }
    assert_eq!(posts.load(Ordering::SeqCst), 1_000);
}

#[tokio::test]
async fn stop_ends_an_endless_loop_and_keeps_its_receipt() {
    let (door, posts) = with_post(Effect::Reads).await;
    let task = door.add("Pay rent").await;
    let code = format!(
        "tools.update_task({{ ids: [{}], status: 'done' }}); tools.post(); for (;;);",
        task["id"]
    );
    let turn = begin(&door, None, "run_script", json!({ "code": code }));
    eventually("the loop", async || (posts.load(Ordering::SeqCst) == 1).then_some(())).await;
    door.assistant.chats().stop(turn.chat).await.unwrap();
    let turn = door.finish(turn.id).await;
    assert_eq!((turn.state, turn.receipt.count), (TurnState::Stopped, 1));
}
