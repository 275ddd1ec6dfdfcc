use std::time::Instant;

use super::*;

#[tokio::test]
async fn a_passing_failure_is_tried_again() {
    for failure in [
        Script::status(429, "slow down"),
        Script::status(429, json!({ "error": { "code": 429 } })),
        Script::status(503, "overloaded"),
        Script::raw([": keep-alive\n\n"]),
        Script::events([json!({ "error": { "code": 502, "message": "Upstream failed" } })]),
    ] {
        let (server, provider) = start("custom").await;
        server.push(failure);
        server.push(Script::text("Hi."));
        assert_eq!(hello(&provider).await.unwrap().reply.text, "Hi.");
    }
}

#[tokio::test]
async fn attempts_are_counted_and_never_follow_output() {
    for (failure, attempts) in [
        (Script::status(500, ""), 3),
        (Script::status(429, json!({ "error": { "message": "Slow down" } })), 3),
        (Script::status(429, json!({ "error": { "code": "insufficient_quota" } })), 1),
        (Script::status(400, ""), 1),
        (Script::status(401, ""), 1),
        (Script::status(402, ""), 1),
        (Script::text("Half a").cut(), 1),
        (Script::text("").with_reasoning("Hmm").cut(), 1),
    ] {
        let (server, provider) = start("custom").await;
        let case = format!("{failure:?}");
        server.always(move |_| failure.clone());
        hello(&provider).await.unwrap_err();
        assert_eq!(server.requests().len(), attempts, "{case}");
    }
}

#[tokio::test]
async fn retry_after_is_obeyed_up_to_the_cap() {
    let server = ScriptedProvider::start().await;
    server.push(Script::status(429, "").with_header("retry-after", "86400"));
    server.push(Script::text("Hi."));
    let cap = Duration::from_millis(400);
    let provider = Provider::new(
        endpoint("custom", &server.url()),
        Patience { longest_backoff: cap, ..brisk() },
    )
    .unwrap();
    let started = Instant::now();
    tokio::time::timeout(Duration::from_secs(60), hello(&provider))
        .await
        .expect("a capped wait")
        .unwrap();
    assert!(started.elapsed() >= cap);
}
