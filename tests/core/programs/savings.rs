//! Tags 200 tasks by a rule in three ways, and counts the prompt tokens of each.

use std::collections::BTreeMap;

use assistant::{Turn, TurnState};
use factotum_tests::{
    door::Door,
    provider::{Script, ScriptedProvider},
};
use serde_json::{Value, json};

const REQUEST: &str = "Tag all my tasks by a rule: phone if it starts with Call, errand if it \
    starts with Buy, otherwise desk.";

const CODE: &str = "const all = [];
for (let page = 1; page; ) {
  const found = await tools.list_tasks({ page });
  all.push(...found.tasks);
  page = found.next_page;
}
for (const { id, title } of all) {
  const tag = title.startsWith('Call') ? 'phone' : title.startsWith('Buy') ? 'errand' : 'desk';
  await tools.update_task({ ids: [id], add_tags: [tag] });
}
return all.length;";

fn tag_for(task: &Value) -> &'static str {
    match super::text(&task["title"]).split(' ').next() {
        Some("Call") => "phone",
        Some("Buy") => "errand",
        _ => "desk",
    }
}

/// Plays the turn with the replies that `plan` makes from the tasks. Returns its prompt tokens.
async fn play(plan: impl Fn(&[Value]) -> Vec<Script>) -> (Door, Turn, usize) {
    // A window so large that nothing is offloaded or summarised.
    let door = Door::open_with(|options| {
        options.provider.as_mut().expect("a provider").window = Some(200_000);
    })
    .await;
    door.model.set_window(200_000);
    let starts = ["Call the supplier about", "Buy parts for", "Review", "Send the invoice for"];
    let line = |number: usize| json!({ "text": format!("{} order A{number}", starts[number % 4]) });
    door.call("quick_add", json!({ "lines": (0..200).map(line).collect::<Vec<_>>() })).await;
    door.script(plan(&door.every_task().await).into_iter().chain([Script::text("Tagged.")]));
    let turn = door.say(REQUEST).await;
    assert_eq!((turn.state, turn.receipt.count), (TurnState::Done, 200), "{:?}", turn.error);
    for task in door.every_task().await {
        assert_eq!(task["tags"], json!([tag_for(&task)]));
    }
    let tokens = door.model.requests().iter().map(ScriptedProvider::tokens).sum();
    (door, turn, tokens)
}

fn list(page: usize) -> Script {
    Script::call("list_tasks", json!({ "page": page }))
}

/// One reply that makes all these calls.
fn together(tool: &str, mut calls: impl Iterator<Item = Value>) -> Script {
    let first = Script::call(tool, calls.next().expect("a call"));
    calls.fold(first, |reply, arguments| reply.and_call(tool, arguments))
}

/// Lists a page, then tags it in one reply with a call for each task.
fn a_call_for_each_task(tasks: &[Value]) -> Vec<Script> {
    let edit = |task: &Value| json!({ "ids": [task["id"]], "add_tags": [tag_for(task)] });
    let pages = tasks.chunks(30).zip(1..);
    pages
        .flat_map(|(tasks, page)| [list(page), together("update_task", tasks.iter().map(edit))])
        .collect()
}

/// The fewest requests there can be: the first page, all the others, then a call for each tag.
fn a_call_for_each_tag(tasks: &[Value]) -> Vec<Script> {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    tasks.iter().for_each(|task| groups.entry(tag_for(task)).or_default().push(&task["id"]));
    let edits = groups.iter().map(|(tag, ids)| json!({ "ids": ids, "add_tags": [tag] }));
    let pages = (2..=tasks.len().div_ceil(30)).map(|page| json!({ "page": page }));
    vec![list(1), together("list_tasks", pages), together("update_task", edits)]
}

#[tokio::test]
async fn one_script_takes_a_tenth_of_the_tokens_and_is_one_undo() {
    let (door, turn, script) =
        play(|_| vec![Script::call("run_script", json!({ "code": CODE }))]).await;
    assert!(factotum_tests::tools::offered(&door.model.requests()[0]).contains(&"run_script"));
    let (each_task, each_tag) =
        (play(a_call_for_each_task).await.2, play(a_call_for_each_tag).await.2);
    println!("script {script}, a call for each task {each_task}, for each tag {each_tag}");
    assert!(script * 10 <= each_task && script < each_tag);

    door.assistant.tasks().undo(turn.receipt.batch).unwrap();
    let tasks = door.every_task().await;
    assert_eq!(tasks.iter().filter(|task| task["tags"] == json!([])).count(), 200);
}
