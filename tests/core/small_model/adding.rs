use serde_json::json;

use super::{changed, follow_up, open, order, task};

#[tokio::test]
async fn a_reminder_takes_one_request_and_is_answered_from_what_was_stored() {
    let door = open(&[]).await;
    let turn = order(&door, "明早九点提醒我交房租", "add 交房租 | when 明早九点").await;

    let added = task(&door, "交房租").await;
    assert_eq!(added["due"], "2027-03-09T09:00");
    assert_eq!(turn.reply(), "已添加任务。");
    assert_eq!((changed(&turn), door.model.requests().len()), (vec!["交房租"], 1));
    assert_eq!(turn.calls().map(|call| &*call.tool).collect::<Vec<_>>(), ["add_task"]);
}

#[tokio::test]
async fn dates_are_read_from_the_users_words_even_where_the_model_dropped_some() {
    let door = open(&[]).await;
    for (message, commands, title, due) in [
        (
            "call Ann next friday at 3pm",
            "add call Ann | when friday",
            "Call Ann",
            "2027-03-19T15:00",
        ),
        ("提醒我后天还书", "add 还书", "还书", "2027-03-10"),
        ("pay Bo tomorrow", "add pay Bo tomorrow", "Pay Bo", "2027-03-09"),
        (
            "tomorrow feed Rex at 6pm",
            "add feed Rex at 6pm | when tomorrow",
            "Feed Rex",
            "2027-03-09T18:00",
        ),
        (
            "tomorrow book a table for Friday",
            "add book a table for Friday | when tomorrow",
            "Book a table for Friday",
            "2027-03-09",
        ),
    ] {
        order(&door, message, commands).await;
        assert_eq!(task(&door, title).await["due"], due, "{message}");
    }
}

#[tokio::test]
async fn words_that_are_no_date_stay_in_the_title() {
    let door = open(&[]).await;
    order(&door, "ring Jo when I land", "add ring Jo | when when I land").await;
    assert_eq!(task(&door, "Ring Jo when I land").await["due"], json!(null));
    order(&door, "dentist on payday", "add dentist").await;
    assert_eq!(task(&door, "Dentist on payday").await["due"], json!(null));
}

#[tokio::test]
async fn a_repeat_and_a_priority_are_kept() {
    let door = open(&[]).await;
    let commands = "add take the bins out | when every tuesday at 7pm | priority high";
    order(&door, "urgent: take the bins out every tuesday at 7pm", commands).await;
    let added = task(&door, "Take the bins out").await;
    assert_eq!(
        (&added["due"], &added["repeat"], &added["priority"]),
        (&json!("2027-03-09T19:00"), &json!("FREQ=WEEKLY;BYDAY=TU"), &json!("high"))
    );
}

#[tokio::test]
async fn several_go_into_the_list_that_exists_by_any_of_its_names() {
    let door = open(&["Rice #Groceries"]).await;
    let turn =
        order(&door, "add milk and eggs to my shopping list", "add milk; eggs | list shopping")
            .await;
    order(&door, "购物清单加上鸡蛋", "add 鸡蛋 | list 购物清单").await;
    order(&door, "put tea on the grocery list", "add tea | list grocery").await;

    assert_eq!(changed(&turn), ["Eggs", "Milk"]);
    assert_eq!(door.titles(json!({ "project": "Groceries" })).await.len(), 5);
}

#[tokio::test]
async fn a_list_is_made_only_where_the_user_named_one() {
    let door = open(&[]).await;
    for (message, commands, title, project) in [
        (
            "add socks to my packing list",
            "add socks | list my packing list",
            "Socks",
            json!("Packing"),
        ),
        ("add glue to my to do list", "add glue | list to do list", "Glue", json!(null)),
        ("add yoga to my calendar", "add yoga | list calendar", "Yoga", json!(null)),
    ] {
        order(&door, message, commands).await;
        assert_eq!(task(&door, title).await["project"], project, "{message}");
    }
}

#[tokio::test]
async fn a_request_that_names_nothing_gets_a_question() {
    let door = open(&[]).await;
    for (message, commands) in [
        ("set a reminder for tomorrow", "add a reminder | when tomorrow"),
        ("add something", "add"),
        ("add something", "vague"),
    ] {
        let turn = order(&door, message, commands).await;
        assert!(changed(&turn).is_empty() && turn.reply().contains('?'), "{}", turn.reply());
    }
}

#[tokio::test]
async fn a_title_stays_text_in_the_reply() {
    let door = open(&[]).await;
    order(&door, "add ![x](y) *now*", "add ![x](y) *now*").await;
    let turn = order(&door, "show my tasks", "show").await;
    assert!(turn.reply().contains(r"!\[x\](y) \*now\*"), "{}", turn.reply());
}

#[tokio::test]
async fn a_slot_that_the_message_gives_no_ground_for_is_left_out() {
    let door = open(&[]).await;
    order(&door, "fix the shed now", "add fix the shed | list shed | priority high").await;
    let added = task(&door, "Fix the shed").await;
    assert_eq!((&added["project"], &added["priority"]), (&json!(null), &json!("medium")));
    let grammar = door.last_request()["grammar"].as_str().unwrap().to_owned();
    assert!(
        grammar.contains("| when")
            && !grammar.contains("| list")
            && !grammar.contains("| priority")
    );
}

#[tokio::test]
async fn what_the_model_passed_over_is_taken_from_the_message() {
    let door = open(&["Rice #Groceries"]).await;
    let first = order(&door, "pop cumin on the grocery list", "add cumin").await;
    follow_up(&door, &first, "and limes too", "add limes").await;
    assert_eq!(door.titles(json!({ "project": "Groceries" })).await.len(), 3);

    order(&door, "下周二之前把Q2的报告发给老王", "add:发给老王 | when:下周二之前").await;
    assert_eq!(task(&door, "把Q2的报告发给老王").await["due"], "2027-03-16");
    order(&door, "a daily reminder for eye drops at 10pm", "add eye drops | when at 10pm").await;
    assert_eq!(task(&door, "Eye drops").await["repeat"], "FREQ=DAILY");
    let commands = "add physio | when friday at 9am\nadd bank | when at 3pm";
    order(&door, "physio friday at 9am and bank at 3pm", commands).await;
    assert_eq!(task(&door, "Bank").await["due"], "2027-03-12T15:00");
}

#[tokio::test]
async fn each_of_several_tasks_is_added_with_its_own_date() {
    let door = open(&["Grout #Bathroom"]).await;
    let turn = order(&door, "充话费、修拉链、回邮件", "add:充话费;回邮件").await;
    assert_eq!(changed(&turn), ["修拉链", "充话费", "回邮件"]);
    let commands = "add:面试 | when:明天上午九点\nadd:盘点 | when:明天上午九点";
    order(&door, "明天上午九点面试，下午两点盘点", commands).await;
    assert_eq!(task(&door, "盘点").await["due"], "2027-03-09T14:00");
    order(&door, "put tiles in the Bathroom list", "move tiles | list Bathroom").await;
    assert_eq!(task(&door, "Tiles").await["project"], "Bathroom");
}

#[tokio::test]
async fn two_times_are_two_reminders() {
    let door = open(&[]).await;
    order(&door, "take pills at 10am and 8pm", "add take pills | when 8pm").await;
    let dues: Vec<_> = door.every_task().await.iter().map(|task| task["due"].clone()).collect();
    assert!(
        dues.contains(&json!("2027-03-08T10:00")) && dues.contains(&json!("2027-03-08T20:00")),
        "{dues:?}"
    );
}

#[tokio::test]
async fn a_date_goes_to_the_task_in_its_own_clause() {
    let door = open(&[]).await;
    order(&door, "加两个待办，一个是买纸，一个是明天修手机", "add:买纸 | when:明天\nadd:修手机")
        .await;
    assert!(task(&door, "买纸").await["due"].is_null());
    assert_eq!(task(&door, "修手机").await["due"], "2027-03-09");
}

#[tokio::test]
async fn what_the_model_stammers_is_added_once() {
    let door = open(&[]).await;
    let turn = order(&door, "帮我记上交回执", "add:交回执回执回执;回执回执").await;
    assert_eq!(changed(&turn), ["交回执"]);
}

#[tokio::test]
async fn a_date_in_a_sentence_about_something_else_is_not_the_tasks() {
    let door = open(&[]).await;
    order(&door, "Today the traffic was awful. Add buy toner.", "add buy toner").await;
    assert!(task(&door, "Buy toner").await["due"].is_null());
    order(&door, "Add buy paper. Friday.", "add buy paper").await;
    assert_eq!(task(&door, "Buy paper").await["due"], "2027-03-12");
}

#[tokio::test]
async fn a_second_lesson_is_added_and_a_postponed_one_is_moved() {
    let door = open(&["Piano lesson monday"]).await;
    order(&door, "piano lesson postponed to tuesday", "add piano lesson | when tuesday").await;
    assert_eq!(task(&door, "Piano lesson").await["due"], "2027-03-09");
    order(
        &door,
        "there's now a second piano lesson on friday",
        "add piano lesson | when on friday",
    )
    .await;
    assert_eq!(door.every_task().await.len(), 2);
}
