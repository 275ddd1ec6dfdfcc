//! What a turn begins with: the tasks that its message names, and for a small window, few tools.

use factotum_tests::{door::Door, provider::Script, tools::offered};
use serde_json::json;

use crate::open;

fn arguments(door: &Door, tool: &str) -> Vec<String> {
    let request = door.last_request();
    let mut tools = request["tools"].as_array().into_iter().flatten().map(|it| &it["function"]);
    let found = tools.find(|it| it["name"] == tool).expect("the tool to be offered");
    found["parameters"]["properties"].as_object().expect("properties").keys().cloned().collect()
}

#[tokio::test]
async fn a_small_window_gets_the_likeliest_tool_and_the_arguments_that_have_ground() {
    let door = open(8_192, vec![]).await;
    door.model.always(|_| Script::text("Ok"));

    door.say("buy stamps").await;
    assert_eq!(offered(&door.last_request()), ["add_task", "find_tools"]);
    assert_eq!(arguments(&door, "add_task"), ["title"]);

    door.say("remind me to buy stamps on Friday at 3pm, it is urgent").await;
    assert_eq!(arguments(&door, "add_task"), ["title", "priority", "due"]);
    assert!(door.last_message().contains("is 2027-03-12T15:00"), "{}", door.last_message());

    door.say("Thanks!").await;
    assert_eq!(offered(&door.last_request()), [""; 0]);
}

#[tokio::test]
async fn every_core_tool_is_back_after_the_first_call() {
    let door = open(8_192, vec![]).await;
    door.script([Script::call("find_tools", "{}"), Script::text("Ok")]);
    door.say("buy stamps").await;
    assert!(offered(&door.last_request()).contains(&"get_task_report"));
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
