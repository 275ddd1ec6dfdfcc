use base::Code;
use llm::Headers;

use super::*;

#[tokio::test]
async fn each_error_has_its_code_and_only_a_passing_one_is_retried() {
    let invalid = "invalid_request_error";
    let plain = |kind: &str, message: &str| json!({ "type": kind, "message": message });
    let mut capped = plain("rate_limit_error", "Your organization has reached its monthly cap.");
    capped["details"] = json!({ "error_code": "enforced_spend_limit_reached" });
    for (status, error, code, advice, requests) in [
        (
            400,
            plain(invalid, "Your credit balance is too low to access the Anthropic API."),
            "no_balance",
            "Add credit",
            1,
        ),
        (
            402,
            plain("billing_error", "There is an issue with your payment."),
            "no_balance",
            "Add credit",
            1,
        ),
        (
            400,
            plain(invalid, "You have reached your specified workspace API usage limits."),
            "no_balance",
            "Raise the limit",
            1,
        ),
        (429, capped, "no_balance", "Raise the limit", 1),
        (
            429,
            plain("rate_limit_error", "This request would exceed your rate limit."),
            "rate_limited",
            "Wait",
            3,
        ),
        (529, plain("overloaded_error", "Overloaded"), "provider_error", "Try again", 3),
        (401, plain("authentication_error", "invalid x-api-key"), "wrong_key", "Paste the key", 1),
        (404, plain("not_found_error", "model: scripted"), "unknown_model", "Choose a model", 1),
        (
            413,
            plain("request_too_large", "Request exceeds the maximum size"),
            "context_overflow",
            "new chat",
            1,
        ),
        (
            400,
            plain(
                invalid,
                "messages.0.content.0.image.source.base64: image exceeds 10 MB maximum: 13196844 bytes > 10485760 bytes",
            ),
            "provider_error",
            "smaller copy",
            1,
        ),
        (
            400,
            plain(
                invalid,
                "At least one of the image dimensions exceed max allowed size: 8000 pixels",
            ),
            "provider_error",
            "smaller copy",
            1,
        ),
    ] {
        let (server, provider) = claude(Claude::default()).await;
        let body = json!({ "type": "error", "error": error });
        server.always(move |_| Script::status(status, &body));
        let found = hello(&provider).await.unwrap_err();
        assert_eq!((&*found.code, server.requests().len()), (code, requests), "{error}");
        assert!(found.suggestion.en.contains(advice), "{found:?}");
    }
}

#[tokio::test]
async fn an_overflow_gives_the_limit() {
    let (server, provider) = claude(Claude::default()).await;
    server.set_window(1_000);
    let error = ask(&provider, &request(vec![user(&"word ".repeat(1_000))])).await.unwrap_err();
    assert_eq!(error.code, Code::ContextOverflow { limit: Some(1_000) });
}

#[tokio::test]
async fn a_key_for_several_workspaces_works_only_with_the_right_one() {
    let (server, without) =
        claude(Claude { workspace: Some("wrkspc_01"), ..Claude::default() }).await;
    server.push(Script::text("Hi."));
    let within = |id| {
        let headers = Headers::default().in_workspace(id).expect("an id");
        connect(Endpoint { headers, ..endpoint("anthropic", &server.url()) })
    };
    for provider in [without, within("wrkspc_02"), within("Default")] {
        for error in [provider.models().await.unwrap_err(), hello(&provider).await.unwrap_err()] {
            assert_eq!(&*error.code, "wrong_workspace", "{error}");
            assert!(error.suggestion.en.contains("Claude Console"));
        }
    }
    assert_eq!(within("wrkspc_01").models().await.unwrap(), ["scripted"]);
    assert_eq!(hello(&within("wrkspc_01")).await.unwrap().reply.text, "Hi.");
}
