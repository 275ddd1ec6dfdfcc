use assistant::{Answer, TurnState};
use factotum_tests::{door::Door, provider::Script, wait::eventually};
use serde_json::{Value, json};

/// A remote model whose every answer takes a million tokens in, 400,000 of them cached, and
/// 100,000 out.
async fn hungry() -> Door {
    let door = Door::open_with(|options| {
        options.provider.iter_mut().for_each(|fixed| fixed.model = "big:cloud".into())
    })
    .await;
    door.model.set_models(&["big:cloud"]);
    door.model.always(|_| {
        let usage = json!({ "prompt_tokens": 1_000_000, "completion_tokens": 100_000, "prompt_tokens_details": { "cached_tokens": 400_000 } });
        Script::events([json!({ "choices": [{ "delta": { "content": "Ok" }, "finish_reason": "stop" }], "usage": usage })])
    });
    door
}

async fn price(door: &Door, monthly_limit: Value) {
    let prices = json!({ "big:cloud": { "input": 2.0, "cached": 0.5, "output": 6.0 } });
    door.call(
        "set_spending",
        json!({ "spending": { "prices": prices, "monthly_limit": monthly_limit } }),
    )
    .await;
}

#[tokio::test]
async fn cost_is_unknown_until_priced_and_then_adds_up_by_turn_chat_and_month() {
    let door = hungry().await;
    let chat = door.say("one").await.chat;
    let turn = door.say_in(chat, "two").await;
    assert_eq!(door.assistant.inspector().inspect(turn.id).unwrap().turn.unpriced, 1);

    price(&door, Value::Null).await;
    let inspection = door.assistant.inspector().inspect(turn.id).unwrap();
    assert_eq!(
        (inspection.turn.cost, inspection.turn.cached, inspection.chat.cost),
        (2.0, 400_000, 4.0)
    );
    door.call("delete_chat", json!({ "chat": chat })).await;
    let month = door.call("month_of_use", json!({ "day": "2027-03-31" })).await;
    assert_eq!([&month["total"]["cost"], &month["days"]["2027-03-08"]["cost"]], [4.0, 4.0]);
    assert_eq!(
        door.call("month_of_use", json!({ "day": "2027-04-01" })).await["total"]["requests"],
        0
    );
}

#[tokio::test]
async fn the_monthly_limit_stops_and_asks() {
    let door = hungry().await;
    price(&door, json!(1.0)).await;
    door.say("within the limit").await;
    for (answer, state, requests) in [
        (Answer::Deny, TurnState::Failed, 1),
        (Answer::Once, TurnState::Done, 2),
        (Answer::Always, TurnState::Done, 3),
    ] {
        let turn = door.send(None, "past it");
        door.assistant.chats().answer(door.question().await.id, answer).unwrap();
        assert_eq!(
            (door.finish(turn.id).await.state, door.model.requests().len()),
            (state, requests)
        );
    }
    assert_eq!(door.say("waived").await.state, TurnState::Done);

    door.set_time("2027-04-01T09:00[America/New_York]");
    door.say("a new month").await;
    assert_eq!(
        door.refusal("draft_phrases", json!({ "name": "a", "description": "b" })).await,
        "spend_limit"
    );
}

#[tokio::test]
async fn a_stopped_or_cut_reply_is_metered_and_a_refused_request_is_not() {
    let door = hungry().await;
    price(&door, json!(0.001)).await;
    let used = |turn| door.assistant.inspector().inspect(turn).unwrap().turn;
    door.script([Script::status(401, "No such key")]);
    assert_eq!(used(door.say("refused").await.id).requests, 0);

    let (reply, gate) = Script::text("A long answer. ".repeat(60)).held();
    door.script([reply]);
    let stopped = door.send(None, "stopped");
    gate.reached().await;
    eventually("the first words", async || {
        (!door.assistant.chats().turn(stopped.id).ok()?.reply().is_empty()).then_some(())
    })
    .await;
    door.assistant.chats().stop(stopped.chat).await.unwrap();
    let totals = used(stopped.id);
    assert!(totals.estimated && totals.input > 500 && totals.output > 50, "{totals:?}");

    door.script([Script::call("add_task", json!({ "title": "word ".repeat(200) })).cut()]);
    let cut = door.send(None, "cut");
    door.assistant.chats().answer(door.question().await.id, Answer::Once).unwrap();
    assert_eq!(door.finish(cut.id).await.state, TurnState::Failed);
    assert!(used(cut.id).output > 200, "{:?}", used(cut.id));
}
