//! A limit and prices as the released version stored them.

use assistant::{Answer, RoutineDraft, TurnState};

use super::*;

fn store_spending(door: &Door, spending: Value) {
    let database = rusqlite::Connection::open(door.home().join("factotum.db")).expect("a database");
    let sql = "REPLACE INTO settings VALUES ('spending', ?)";
    database.execute(sql, [spending.to_string()]).expect("the setting to be stored");
}

#[tokio::test]
async fn an_earlier_limit_stops_no_routine_or_script_until_it_is_changed() {
    let door = open().await;
    connect(&door, "custom", "mystery").await;
    store_spending(
        &door,
        json!({ "currency": "$", "prices": {}, "monthly_limit": 5.0, "waived": null }),
    );
    set_spending(&door, json!({ "currency": "€" })).await;
    let routines = door.assistant.routines();
    let digest = RoutineDraft::new("Digest", "Sum up", "every day");
    let id = routines.save_routine(None, digest).unwrap().id;
    assert_eq!(door.finish(routines.run_routine(id).unwrap().id).await.state, TurnState::Done);
    let ran = ask_in_a_script(&door, &[]).await;
    assert_eq!((ran.code, ran.stdout.lines().next()), (0, Some("Ok")));
    assert!(ran.stderr.contains("No price is set for mystery"), "{}", ran.stderr);
    assert_eq!(asked(&door, Answer::Once).await.0["uncounted"]["model"], "mystery");

    set_spending(&door, json!({ "monthly_limit": 6.0 })).await;
    let (sent, run) = (door.model.requests().len(), routines.run_routine(id).unwrap());
    door.assistant.chats().answer(door.question().await.id, Answer::Deny).unwrap();
    assert_eq!(&*door.finish(run.id).await.error.unwrap().code, "spend_limit");
    assert_eq!(door.model.requests().len(), sent);
}

#[tokio::test]
async fn prices_that_were_typed_in_yuan_count_as_before() {
    let door = open().await;
    use_millions(&door);
    connect(&door, "glm", "glm-5.3").await;
    let prices = json!({ "glm-5.3": { "input": 8.0, "cached": null, "output": 28.0 } });
    store_spending(
        &door,
        json!({ "currency": "¥", "prices": prices, "monthly_limit": 50.0, "waived": null }),
    );
    for total in [36.0, 72.0] {
        assert_eq!(door.say("Hello").await.state, TurnState::Done);
        assert_eq!(spent(&door).await, [total, 0.0, 0.0]);
    }
    assert_eq!(asked(&door, Answer::Deny).await.0["uncounted"], Value::Null);
}
