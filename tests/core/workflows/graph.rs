use assistant::Answer;
use factotum_tests::{provider::Script, wait::eventually};
use serde_json::json;

use super::support::*;

#[tokio::test]
async fn steps_that_need_nothing_of_each_other_run_at_once() {
    let door = with_workflow(
        "name: both
steps:
  - { id: a, prompt: One }
  - { id: b, prompt: Two }
  - { id: c, prompt: '{{ a[:4] }} and {{ b }}' }",
    )
    .await;
    let [(first, one), (second, two)] = [Script::text("held").held(), Script::text("held").held()];
    door.script([first, second, Script::text("Joined")]);
    let turn = door.send(None, "/both");
    tokio::join!(one.reached(), two.reached());
    assert_eq!(states(&door, &turn), "a running, b running, c waiting");
    one.release();
    two.release();
    assert_eq!(door.finish(turn.id).await.reply(), "Joined");
    assert_eq!(door.last_message(), "held and held");
}

#[tokio::test]
async fn a_result_keeps_its_type_and_is_never_read_as_a_template() {
    let door = with_workflow("name: split
steps:
  - { id: parts, prompt: List the parts }
  - { id: added, for_each: parts, tool: add_task, with: { title: '{{ item }}', tags: '{{ [language] }}' } }
output: '{{ added | length }}: {{ parts[0] }} {{ true }}{{ none }}{{ 1 if false }}'").await;
    door.script([Script::text("```json\n[\"{{ 7 * 7 }}\", \"Pack\"]\n```")]);
    let turn = door.say("/split").await;
    assert_eq!(turn.reply(), "2: {{ 7 * 7 }} true", "{turn:?}");
    let mut titles = door.titles(json!({ "tag": "en" })).await;
    titles.sort();
    assert_eq!(titles, ["Pack", "{{ 7 * 7 }}"]);
    door.assistant.tasks().undo(turn.receipt.batch).unwrap();
    assert!(door.every_task().await.is_empty());
}

#[tokio::test]
async fn loops_are_bounded() {
    let door = with_workflow(
        "name: polish
steps:
  - { id: draft, prompt: 'Improve: {{ draft }}', until: draft == 'good', max: 3 }",
    )
    .await;
    door.script([Script::text("poor"), Script::text("good")]);
    assert_eq!(door.say("/polish").await.reply(), "good");
    assert_eq!(door.last_message(), "Improve: poor");
    door.model.always(|_| Script::text("poor"));
    assert!(failure(&door.say("/polish").await).contains("ran 3 times"));

    save(&door, "name: many\nsteps: [{ for_each: range(3) | list, max: 2, tool: add_task, with: { title: x } }]").await;
    assert!(failure(&door.say("/many").await).contains("has 3 items"));
    assert!(door.every_task().await.is_empty());
}

#[tokio::test]
async fn a_fallback_takes_the_place_of_an_empty_or_failed_step() {
    let door = with_workflow(
        "name: spare
steps:
  - { id: found, tool: list_tasks, if_empty: { ask: 'How many?', type: integer } }
  - { id: said, prompt: Hello, if_failed: { value: 'no model' } }
  - { id: never, when: found > 5, tool: list_tasks }
  - { id: nor, after: never, tool: add_task, with: { title: x } }
output: '{{ found + 1 }}, {{ said }}'",
    )
    .await;
    door.script([Script::status(500, "down")]);
    let answer = |_: &_| Answer::Submit { values: json!({ "answer": 2 }) };
    let (turn, _) = attend(&door, door.send(None, "/spare"), answer).await;
    assert_eq!(turn.reply(), "3, no model");
    assert_eq!(
        states(&door, &turn),
        "found done, found:fallback done, said recovered, never skipped, nor skipped"
    );
}

#[tokio::test]
async fn an_agent_step_is_a_sub_agent() {
    let door = with_workflow("name: note\ninputs: { topic: }\nsteps: [{ id: text, agent: writer, task: 'Write on {{ topic }}' }]").await;
    door.script([Script::text("A note.")]);
    let turn = door.say("/note tea = good,  really").await;
    assert_eq!((&*turn.reply(), turn.calls().next().unwrap().children.len()), ("A note.", 1));
    assert!(door.last_message().contains("Write on tea = good,  really"));
}

#[tokio::test]
async fn inputs_are_typed_defaulted_asked_for_and_refused() {
    let door = with_workflow(
        "name: 周报
inputs:
  who: { type: list }
  hours: { type: integer, default: 1 }
  loud: { type: boolean, default: false }
  note: { default: '' }
steps: [{ tool: list_tasks }]
output: '{{ [who, hours, loud, note] }}'",
    )
    .await;
    for (words, wanted) in [
        ("小王、小李", r#"[["小王","小李"],1,false,""]"#),
        ("who=Ann Lee, Bo hours=3 loud=yes", r#"[["Ann Lee","Bo"],3,true,""]"#),
        (r#"note="a hours=2 --dry-run" who＝“Bo”"#, r#"[["Bo"],1,false,"a hours=2 --dry-run"]"#),
    ] {
        assert_eq!(door.say(&format!("/周报 {words}")).await.reply(), wanted);
    }
    for words in ["who=Bo hours=many", "who=Bo huors=2", "Bo --dryrun", "Bo —dry-run"] {
        assert_eq!(
            &*door.say(&format!("/周报 {words}")).await.error.unwrap().code,
            "invalid_arguments"
        );
    }
    let answer = |_: &_| Answer::Submit { values: json!({ "who": "Ann, Bo" }) };
    let (turn, asked) = attend(&door, door.send(None, "/周报 hours=2"), answer).await;
    assert_eq!(asked[0]["schema"]["required"], json!(["who"]));
    assert_eq!(turn.reply(), r#"[["Ann","Bo"],2,false,""]"#);

    door.script([Script::text("Hello.")]);
    assert_eq!(door.say("Hello").await.reply(), "Hello.");
    assert!(door.last_request()["tools"].to_string().contains("workflow___"));
}

#[tokio::test]
async fn a_skill_keeps_its_name() {
    let door = with_workflow("name: other\nsteps: [{ tool: list_tasks }]").await;
    let row = save(&door, "name: weekly-review\nsteps: [{ tool: list_tasks }]\noutput: Mine").await;
    assert!(row["warnings"][0]["en"].as_str().unwrap().contains("/workflow:weekly-review"));
    door.script([Script::text("Reviewed.")]);
    assert_eq!(door.say("/weekly-review").await.skill.as_deref(), Some("weekly-review"));
    assert_eq!(door.say("/workflow:weekly-review").await.reply(), "Mine");
}

#[tokio::test]
async fn a_file_that_another_program_writes_is_noticed() {
    let door = with_workflow("name: first\nsteps: [{ tool: list_tasks }]").await;
    let assistant = door.assistant.clone();
    let background = tokio::spawn(async move { assistant.scheduler().run_background().await });
    std::fs::write(door.home().join("workflows/Second One.yml"), "steps: [{ tool: list_tasks }]")
        .unwrap();
    eventually("the file", async || {
        door.assistant.tools().completions().ok()?.into_iter().find(|it| it.text == "/second-one")
    })
    .await;
    background.abort();
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_value_stays_text_in_a_command_and_a_script_however_it_is_quoted() {
    let door = with_workflow(
        r#"name: echo
steps:
  - { id: said, prompt: Say something }
  - id: shell
    tool: run_shell
    with:
      command: printf '%s|' {{ said }} "a {{ said }}" 'b {{ said }}'
  - id: script
    tool: run_script
    with:
      code: return [{{ said }}, 'c {{ said }}', `d {{ said }}`].join("|")
output: "{{ shell.stdout }}{{ script }}""#,
    )
    .await;
    let said = r#"it's  "$(echo 1)"; `echo 2` ${3} *"#;
    door.script([Script::text(said)]);
    let (turn, _) = agreeing(&door, "/echo").await;
    assert_eq!(
        turn.reply(),
        ["", "a ", "b ", "", "c ", "d "].map(|lead| format!("{lead}{said}")).join("|")
    );
}

#[tokio::test]
async fn a_mistake_that_can_be_seen_beforehand_changes_nothing() {
    let pack = "name: trip
inputs: { city: { description: Where } }
steps:
  - { id: pack, tool: add_task, with: { title: 'Pack for {{ city }}' } }
";
    for (more, message, named) in [
        ("", "/trip ctiy=Rome", "ctiy"),
        ("  - { id: b, after: pack, tool: add_task, with: { name: Book } }", "/trip Rome", "title"),
        ("  - { id: b, after: pack, agent: reseacher, task: Look }", "/trip Rome", "reseacher"),
    ] {
        let door = with_workflow(&format!("{pack}{more}")).await;
        let turn = door.say(message).await;
        assert!(failure(&turn).contains(named), "{turn:?}");
        assert_eq!(door.every_task().await.len(), 0);
    }
}
