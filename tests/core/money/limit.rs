//! The monthly limit, with the providers' own prices and with none.

use assistant::{Answer, TurnState};

use super::*;

#[tokio::test]
async fn the_limit_holds_with_no_price_typed() {
    let door = open().await;
    use_millions(&door);
    connect(&door, "moonshot", "kimi-k2.6").await;
    set_spending(&door, json!({ "monthly_limit": 4.0 })).await;
    assert_eq!(door.say("Hello").await.state, TurnState::Done);
    let (question, state) = asked(&door, Answer::Deny).await;
    assert_eq!((&question["uncounted"], state), (&Value::Null, TurnState::Failed));
    assert_eq!(rounded(question["spent"].as_f64().unwrap()), 4.95);
    assert_eq!(door.model.requests().len(), 1);

    let local = save(&door, json!({ "model": "kimi-k2.6", "local": true })).await;
    let model = json!({ "provider": local, "model": "kimi-k2.6" });
    door.call("set_default_model", json!({ "model": model })).await;
    assert_eq!(door.say("Hello").await.state, TurnState::Done);
    assert_eq!((spent(&door).await[0], &month(&door).await["unpriced"]), (4.95, &json!(0)));
}

#[tokio::test]
async fn a_model_with_no_price_is_asked_about_before_it_is_sent_anything() {
    let door = open().await;
    connect(&door, "custom", "mystery").await;
    set_spending(&door, json!({ "monthly_limit": 5.0 })).await;
    let (question, state) = asked(&door, Answer::Deny).await;
    assert_eq!(
        question["uncounted"],
        json!({ "model": "mystery", "priced_in": null, "is_strict": true })
    );
    assert_eq!((state, door.model.requests().len()), (TurnState::Failed, 0));
    door.call("test_provider", draft(&door, json!({ "model": "mystery" }))).await;

    assert_eq!(asked(&door, Answer::Once).await.1, TurnState::Done);
    assert_eq!(asked(&door, Answer::Always).await.1, TurnState::Done);
    assert_eq!(door.say("Hello").await.state, TurnState::Done);
    assert_eq!(door.call("spending", json!({})).await["waived"], Value::Null);

    set_spending(&door, json!({ "monthly_limit": 6.0 })).await;
    asked(&door, Answer::Always).await;
    door.set_time("2027-04-01T09:00[America/New_York]");
    asked(&door, Answer::Always).await;
    connect(&door, "custom", "another").await;
    assert_eq!(asked(&door, Answer::Deny).await.0["uncounted"]["model"], "another");
}

#[tokio::test]
async fn a_price_in_another_currency_is_asked_about_until_it_has_a_rate() {
    let door = open().await;
    connect(&door, "glm", "glm-5.3").await;
    set_spending(&door, json!({ "monthly_limit": 50.0, "currency": "¥" })).await;
    assert_eq!(asked(&door, Answer::Deny).await.0["uncounted"]["priced_in"], "dollar");
    set_spending(&door, json!({ "rates": { "dollar": 7.0 } })).await;
    assert_eq!(door.say("Hello").await.state, TurnState::Done);
}

#[tokio::test]
async fn a_script_cannot_use_a_model_that_the_limit_cannot_count() {
    let door = open().await;
    connect(&door, "custom", "mystery").await;
    set_spending(&door, json!({ "monthly_limit": 5.0 })).await;
    for flags in [&[][..], &["--yes"]] {
        let ran = ask_in_a_script(&door, flags).await;
        assert_eq!(ran.stderr.matches("No price is set for mystery").count(), 1, "{}", ran.stderr);
        assert_eq!((ran.code, door.model.requests().len()), (1, 0));
    }
    let free = json!({ "mystery": { "input": 0.0, "output": 0.0 } });
    set_spending(&door, json!({ "prices": free })).await;
    assert_eq!(ask_in_a_script(&door, &[]).await.code, 0);
}

#[tokio::test]
async fn a_model_that_is_held_back_can_be_given_a_price_before_its_first_use() {
    let door = open().await;
    let provider = save(&door, json!({ "preset": "glm", "model": "glm-5.3" })).await;
    let model = json!({ "provider": provider, "model": "glm-next" });
    door.call("set_default_model", json!({ "model": model })).await;
    set_spending(&door, json!({ "monthly_limit": 5.0 })).await;
    asked(&door, Answer::Deny).await;
    let row = door.call("prices", json!({ "day": "2027-03-08" })).await["models"][1].take();
    assert_eq!([&row["model"], &row["seller"]], ["glm-next", "glm"]);
}
