use serde_json::json;

use super::{changed, follow_up, open, open_titles, order, task, with_selection};

#[tokio::test]
async fn a_task_is_found_whatever_the_tense_and_order_of_the_words() {
    let tasks =
        ["Pay the rent", "Rent a van", "Call Mum", "Buy a gift for Mum", "交房租", "交水费"];
    let door = open(&tasks).await;
    for (message, commands, title) in [
        ("I paid the rent", "done paid the rent", "Pay the rent"),
        ("just called mum", "done mum", "Call Mum"),
        ("房租已经交了", "done 房租已经交了", "交房租"),
        ("got the gift, tick it off", "done got the gift", "Buy a gift for Mum"),
    ] {
        assert_eq!(changed(&order(&door, message, commands).await), [title]);
        assert_eq!(task(&door, title).await["status"], "done");
    }
    order(&door, "the rent is not paid after all", "open rent paid").await;
    assert_eq!(open_titles(&door).await, ["Pay the rent", "Rent a van", "交水费"]);
}

#[tokio::test]
async fn moving_keeps_what_the_user_did_not_mention() {
    for (said, commands, due) in [
        ("to friday", "when friday", "2027-03-12T10:00"),
        ("to 2pm", "when 2pm", "2027-03-10T14:00"),
        ("to 4", "when 4", "2027-03-10T16:00"),
        ("to in 2 hours", "when in 2 hours", "2027-03-08T11:00"),
        ("back by two days", "later two days", "2027-03-12T10:00"),
        ("推迟一小时", "later 一小时", "2027-03-10T11:00"),
        ("提前半小时", "earlier 半小时", "2027-03-10T09:30"),
    ] {
        let door = open(&["Dentist wednesday 10am"]).await;
        order(&door, &format!("move dentist {said}"), &format!("move dentist | {commands}")).await;
        assert_eq!(task(&door, "Dentist").await["due"], due, "{said}");
    }
}

#[tokio::test]
async fn a_date_that_cannot_be_read_changes_nothing() {
    let door = open(&["Dentist wednesday"]).await;
    for commands in ["move dentist | when payday", "move dentist", "move dentist | later an hour"] {
        let turn = order(&door, "move dentist an hour to payday", commands).await;
        assert!(changed(&turn).is_empty() && !turn.reply().is_empty(), "{commands}");
    }
}

#[tokio::test]
async fn tasks_can_be_picked_out_by_date_or_list() {
    let door = open(&["Old one today", "Old two today", "Later friday", "Soap #Home"]).await;
    door.set_time("2027-03-10T09:00[America/New_York]");
    let turn =
        order(&door, "move everything overdue to friday", "move everything overdue | when friday");
    assert_eq!(changed(&turn.await), ["Old one", "Old two"]);
    let turn = order(&door, "周五的任务都完成了", "done 周五的任务都").await;
    assert_eq!(changed(&turn), ["Later", "Old one", "Old two"]);
    let turn = order(&door, "empty my Home list", "delete my Home list").await;
    assert_eq!(changed(&turn), ["Soap"]);
}

#[tokio::test]
async fn a_title_comes_before_a_date_or_a_list_of_the_same_name() {
    let door = open(&["Buy groceries", "Milk #Groceries", "Tea #Groceries"]).await;
    let turn = order(&door, "tick off groceries", "done groceries").await;
    assert_eq!(changed(&turn), ["Buy groceries"]);
}

#[tokio::test]
async fn titles_priorities_notes_lists_and_dates_can_be_changed() {
    let door = open(&["Gym friday", "Soap #Home"]).await;
    let id = task(&door, "Gym").await["id"].clone();
    door.edit(&id, json!({ "notes": "Bring a towel" })).await;
    order(&door, "rename gym to swim", "rename gym | to swim").await;
    order(&door, "swim is urgent", "priority swim | to high").await;
    order(&door, "note on swim: lane 4", "note swim | text lane 4").await;
    order(&door, "swim goes in home", "move swim | list home").await;
    order(&door, "swim needs no date", "clear swim | field date").await;

    let swim = door.task(&id).await;
    let fields = ["title", "priority", "notes", "project", "due"].map(|field| swim[field].clone());
    assert_eq!(json!(fields), json!(["Swim", "high", "Bring a towel\nlane 4", "Home", null]));
}

#[tokio::test]
async fn a_follow_up_is_about_the_last_turns_tasks() {
    let door = open(&["Other thursday", "Another thursday"]).await;
    let first = order(&door, "vet on friday at 9am", "add vet | when on friday at 9am").await;
    follow_up(&door, &first, "make that 2pm", "move that | when 2pm").await;
    assert_eq!(task(&door, "Vet").await["due"], "2027-03-12T14:00");

    let shown = follow_up(&door, &first, "what is on thursday", "show thursday").await;
    let second = shown.calls().next().unwrap().outcome.as_ref().unwrap().tasks[1].title.clone();
    let turn =
        follow_up(&door, &first, "the second one is urgent", "priority the second one | to high");
    assert_eq!(changed(&turn.await), [second]);
    follow_up(&door, &first, "what is on thursday", "show thursday").await;
    let turn = follow_up(&door, &first, "move these to sunday", "move these | when sunday").await;
    assert_eq!(changed(&turn), ["Another", "Other"]);
}

#[tokio::test]
async fn these_are_the_selected_tasks() {
    let door = open(&["One", "Two", "Three"]).await;
    let turn = with_selection(&door, &["One", "Three"], "这些都做完了", "done 这些").await;
    assert_eq!(changed(&turn), ["One", "Three"]);
}

#[tokio::test]
async fn it_is_the_task_that_the_message_names_before_one_from_earlier() {
    let door = open(&["Pay rent"]).await;
    let first = order(&door, "buy soap", "add buy soap").await;
    let turn = follow_up(&door, &first, "I paid the rent so tick it off", "done it").await;
    assert_eq!(changed(&turn), ["Pay rent"]);
}

#[tokio::test]
async fn a_repeating_task_is_completed_once_and_its_next_day_is_told() {
    let door = open(&["Water plants every day"]).await;
    let turn = order(&door, "watered the plants", "done plants\ndone plants").await;
    assert!(turn.reply().ends_with("It is next due on Tue\u{a0}2027-03-09."), "{}", turn.reply());
}

#[tokio::test]
async fn undo_takes_back_this_chats_changes_one_turn_at_a_time() {
    let door = open(&["Keep"]).await;
    let first = order(&door, "add soap", "add soap").await;
    follow_up(&door, &first, "delete keep", "delete keep").await;
    door.add("By hand").await;

    follow_up(&door, &first, "删错了，撤销", "undo").await;
    assert_eq!(open_titles(&door).await, ["By hand", "Keep", "Soap"]);
    follow_up(&door, &first, "undo", "undo").await;
    let turn = follow_up(&door, &first, "undo", "undo").await;
    assert_eq!(open_titles(&door).await, ["By hand", "Keep"]);
    assert_eq!(turn.reply(), "This chat has no changes to undo.");
}

#[tokio::test]
async fn a_correction_replaces_a_whole_word() {
    let door = open(&["Call Al"]).await;
    order(&door, "it's Alex not Al", "rename Al | from Alex | to Al").await;
    assert_eq!(open_titles(&door).await, ["Call Alex"]);
}

#[tokio::test]
async fn each_command_of_a_message_stands_by_itself() {
    let door = open(&["Call Sam tomorrow", "Buy milk"]).await;
    let message = "move Sam to friday and remind me to eat at 1pm";
    order(&door, message, "move Sam | when friday\nadd eat | when at 1pm").await;
    assert_eq!(task(&door, "Eat").await["due"], "2027-03-08T13:00");

    let turn = order(&door, "got milk and saw Bob", "done milk\ndone Bob").await;
    assert_eq!(changed(&turn), ["Buy milk"]);
    assert!(turn.reply().ends_with("“Bob”, so I did not complete any."), "{}", turn.reply());
}

#[tokio::test]
async fn a_correction_of_a_word_that_is_not_there_keeps_the_title() {
    let door = open(&["Send the flowers"]).await;
    order(&door, "the flowers are for Ella not Ellie", "rename flowers | from Ellie | to Ella")
        .await;
    assert_eq!(open_titles(&door).await, ["Send the flowers"]);
}

#[tokio::test]
async fn being_done_for_the_day_does_not_turn_a_deletion_on_finished_tasks() {
    let door = open(&["Post today", "Laundry today"]).await;
    order(&door, "laundry is done", "done laundry").await;
    let turn = order(&door, "I'm done, delete everything today", "delete everything today").await;
    assert_eq!(changed(&turn), ["Post"]);
}

#[tokio::test]
async fn an_exception_is_left_out_or_else_nothing_is_changed() {
    for (message, commands, expected) in [
        (
            "move today's tasks to friday except the gym",
            "move today's tasks | when friday\ndelete gym",
            &["Bins", "交房租"][..],
        ),
        ("delete today's tasks except the gym & bins", "delete today's tasks", &[]),
        ("delete today's tasks except the gym. Oh and the bins", "delete today's tasks", &[]),
        ("did the gym but not the bins", "done gym", &["Gym"]),
        ("move all to friday except the gym and that one", "move all | when friday", &[][..]),
        (
            "move today's tasks to friday except the gym",
            "move today's tasks | when friday",
            &["Bins", "交房租"][..],
        ),
        (
            "move everything but the gym and bins to friday",
            "move everything | when friday",
            &["Soap", "交房租"],
        ),
        ("除了房租，今天的任务都挪到周五", "move:今天的任务都 | when:周五", &["Bins", "Gym"]),
        (
            "move today's tasks to friday except the gym and the vet",
            "move today's tasks | when friday",
            &[],
        ),
        ("move all of today's to friday except the gym", "move all | when friday", &[]),
        ("move everything to friday except the gym", "move the gym | when friday", &[]),
    ] {
        let door = open(&["Gym today", "Bins today", "今天交房租", "Soap"]).await;
        assert_eq!(changed(&order(&door, message, commands).await), expected, "{message}");
    }
}

#[tokio::test]
async fn only_a_repeating_task_is_skipped() {
    let door = open(&["Choir every wednesday", "Dentist wednesday"]).await;
    order(&door, "skip choir this week", "skip choir").await;
    assert_eq!(task(&door, "Choir").await["due"], "2027-03-17");
    assert!(changed(&order(&door, "skip the dentist", "skip dentist").await).is_empty());
}

#[tokio::test]
async fn a_correction_goes_to_the_task_that_has_the_wrong_word() {
    let door = open(&["Email Jon", "Email Kate"]).await;
    let turn =
        order(&door, "it's Joan not Jon in the email task", "rename email | from Jon | to Joan")
            .await;
    assert_eq!(changed(&turn), ["Email Joan"]);
}

#[tokio::test]
async fn a_date_or_a_verb_copied_as_the_name_means_the_task_just_spoken_of() {
    for (message, commands, due) in [
        ("tomorrow at 2pm", "move tomorrow at 2pm | when 2pm", "2027-03-09T14:00"),
        ("明天下午两点", "add:下午两点", "2027-03-09T14:00"),
    ] {
        let door = open(&["Tea"]).await;
        let first = order(&door, "post the parcel", "add post the parcel").await;
        follow_up(&door, &first, message, commands).await;
        assert_eq!(task(&door, "Post the parcel").await["due"], due, "{message}");
        follow_up(&door, &first, "取消吧", "delete:取消").await;
        assert_eq!(open_titles(&door).await, ["Tea"]);
    }
}

#[tokio::test]
async fn a_date_for_a_task_that_is_still_waiting_goes_to_that_task() {
    let door = open(&["Fix the shed door", "Call Sam's lawyer"]).await;
    order(&door, "fix the shed door saturday", "add fix the shed door | when saturday").await;
    assert_eq!(door.every_task().await.len(), 2);
    assert_eq!(task(&door, "Fix the shed door").await["due"], "2027-03-13");
    assert_eq!(
        changed(&order(&door, "call Sam friday", "add call Sam | when friday").await),
        ["Call Sam"]
    );
}
