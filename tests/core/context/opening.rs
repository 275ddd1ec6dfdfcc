//! What a turn begins with: the tasks that its message names, and for a small window, its dates.

use factotum_tests::{door::Door, provider::Script, tools::offered};
use serde_json::json;

use super::open;

fn arguments(door: &Door, tool: &str) -> Vec<String> {
    let request = door.last_request();
    let mut tools = request["tools"].as_array().into_iter().flatten().map(|it| &it["function"]);
    let found = tools.find(|it| it["name"] == tool).expect("the tool to be offered");
    found["parameters"]["properties"].as_object().expect("properties").keys().cloned().collect()
}

#[tokio::test]
async fn a_small_window_is_offered_every_core_tool_and_argument_whatever_the_words() {
    let usual = open(32_768, vec![]).await;
    usual.use_tool("list_tasks", json!({})).await;
    for window in [4_096, 8_192] {
        let door = open(window, vec![]).await;
        door.model.always(|_| Script::text("Ok"));
        door.add("Drop off the parcel").await;
        for message in [
            "I dropped off the parcel, mark it done",
            "the urgent parcel one was finished today",
            "Where is the parcel?",
            "谢谢",
        ] {
            door.say(message).await;
            for tool in ["add_task", "list_tasks", "update_task", "get_task_report", "remember"] {
                assert_eq!(arguments(&door, tool), arguments(&usual, tool), "{message}");
            }
        }
    }
}

#[tokio::test]
async fn a_small_window_is_told_the_date_that_a_message_names() {
    let door = open(8_192, vec![]).await;
    door.script([Script::text("Ok")]);
    door.say("remind me to buy stamps on Friday at 3pm, it is urgent").await;
    assert!(door.last_message().contains("is 2027-03-12T15:00"), "{}", door.last_message());
}

#[tokio::test]
async fn the_tasks_that_a_change_names_go_with_it_and_no_others() {
    let door = open(32_768, vec![]).await;
    door.model.always(|_| Script::text("Ok"));
    let (books, parcel) = (door.add("Return library books").await, door.add("去驿站取快递").await);
    door.add("Clean the gutters").await;

    for (message, task) in [("mark the library one as done", books), ("把快递标记为已完成", parcel)]
    {
        door.say(message).await;
        let sent = door.last_message();
        assert!(
            sent.contains(&json!({ "id": task["id"], "title": task["title"] }).to_string()),
            "{sent}"
        );
        assert!(!sent.contains("gutters"));
    }
    door.say("remind me to join the library").await;
    assert!(!door.last_message().contains("books"));
}

#[tokio::test]
async fn a_small_window_is_told_a_reports_days_and_then_the_language_to_answer_in() {
    let door = open(8_192, vec![]).await;
    door.script([Script::call("get_task_report", "{}"), Script::text("好")]);
    door.say("上个月完成了多少任务").await;
    let sent = door.last_request().to_string();
    assert!(sent.contains("“上个月” is from 2027-02-01 to 2027-02-28"), "{sent}");
    assert!(sent.contains("请用中文回答"));

    door.script([Script::call("list_tasks", "{}"), Script::text("Ok")]);
    door.say("is there a task about 发票 on my list").await;
    assert!(!door.last_request().to_string().contains("请用中文回答"));
}

#[tokio::test]
async fn a_task_that_reads_like_a_report_keeps_its_time() {
    let door = open(8_192, vec![]).await;
    door.model.always(|_| Script::text("Ok"));
    door.say("提醒我明天下午3点统计完成了多少任务").await;
    assert!(offered(&door.last_request()).contains(&"get_task_report"));
    assert!(door.last_message().contains("is 2027-03-09T15:00"), "{}", door.last_message());
}

#[tokio::test]
async fn an_id_in_brackets_is_still_that_id() {
    let door = open(8_192, vec![]).await;
    let id = &door.add("Pay rent").await["id"];
    let bracketed = format!("['{}']", id.as_str().expect("an id"));
    door.use_tool("update_task", json!({ "ids": [bracketed], "status": "done" })).await;
    assert_eq!(door.task(id).await["status"], "done");
}
