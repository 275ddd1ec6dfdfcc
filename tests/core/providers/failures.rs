use super::*;

fn error_body(code: impl Into<Value>, message: &str) -> String {
    json!({ "error": { "code": code.into(), "message": message } }).to_string()
}

#[tokio::test]
async fn each_providers_way_of_failing_gets_its_code() {
    let said = |message: &str| error_body(Value::Null, message);
    let cases = [
        (401, "Authentication Fails".into(), "wrong_key"),
        (
            400,
            format!("[{}]", error_body(400, "API key not valid. Please pass a valid API key.")),
            "wrong_key",
        ),
        (402, error_body(402, "This request requires more credits"), "no_balance"),
        (429, error_body("insufficient_quota", "You exceeded your current quota"), "no_balance"),
        (429, error_body("1113", "余额不足或无可用资源包,请充值。"), "no_balance"),
        (400, said("Your credit balance is too low to access the API."), "no_balance"),
        (429, "Too Many Requests".into(), "rate_limited"),
        (
            429,
            error_body(429, "You exceeded your current quota for requests a minute"),
            "rate_limited",
        ),
        (404, said("model 'scripted' not found"), "unknown_model"),
        (404, said("model: scripted"), "unknown_model"),
        (400, said("Model Not Exist"), "unknown_model"),
        (400, error_body(400, "scripted is not a valid model ID"), "unknown_model"),
        (400, said("prompt is too long: 210000 tokens > 200000 maximum"), "context_overflow"),
        (
            400,
            said("The input token count (9) exceeds the maximum number of tokens"),
            "context_overflow",
        ),
        (
            400,
            json!({ "error": { "code": 400, "type": "exceed_context_size_error" } }).to_string(),
            "context_overflow",
        ),
        (400, said("Range of input length should be [1, 30720]"), "context_overflow"),
        (400, said("invalid params, context window exceeds limit"), "context_overflow"),
        (400, said("Your request exceeded model token limit: 262144"), "context_overflow"),
        (400, said("library/gemma:2b does not support tools"), "tools_unsupported"),
        (404, error_body(404, "No endpoints found that support tool use."), "tools_unsupported"),
        (500, error_body(500, "tools param requires --jinja flag"), "tools_unsupported"),
        (403, said("Country, region, or territory not supported"), "provider_error"),
        (404, "404 page not found".into(), "provider_error"),
        (502, "<html><h1>Bad Gateway</h1></html>".into(), "provider_error"),
        (503, String::new(), "provider_error"),
    ];
    for (status, body, code) in cases {
        let error = error_from(Script::status(status, &body)).await;
        assert_eq!(&*error.code, code, "{body}");
        assert!(error.message.en.contains(&format!("HTTP {status}")), "{error}");
        assert!(!error.message.en.contains("<html>"), "{error}");
        assert!(
            [&error.message, &error.suggestion]
                .iter()
                .all(|text| text.zh.chars().any(base::is_cjk)),
            "{error:?}"
        );
    }
}

#[tokio::test]
async fn an_error_inside_a_successful_response_is_an_error() {
    let after_text = |last| Script::events([chunk(json!({ "content": "Hi" })), last]);
    let minimax =
        json!({ "base_resp": { "status_code": 1008, "status_msg": "insufficient balance" } });
    for (script, code) in [
        (after_text(json!({ "error": { "code": 429, "message": "Slow down" } })), "rate_limited"),
        (after_text(json!({ "error": { "code": "server_error" } })), "provider_error"),
        (after_text(finish("error")), "provider_error"),
        (after_text(finish("content_filter")), "provider_error"),
        (after_text(finish("insufficient_system_resource")), "provider_error"),
        (after_text(finish("aborted")), "stream_cut"),
        (after_text(finish("model_context_window_exceeded")), "context_overflow"),
        (Script::status(200, minimax), "no_balance"),
        (Script::raw(["data: not json\n\n"]), "provider_error"),
        (Script::text("Half a").cut(), "stream_cut"),
        (Script::text(" \n"), "empty_reply"),
        (Script::text("").with_reasoning("Hmm."), "empty_reply"),
    ] {
        assert_eq!(&*error_from(script.clone()).await.code, code, "{script:?}");
    }
}

#[tokio::test]
async fn an_address_that_is_no_api_says_so() {
    let (server, _) = start("custom").await;
    let without_v1 = connect(endpoint("custom", &format!("http://{}", server.host())));
    let redirect = Script::status(307, "")
        .with_header("location", &format!("{}/chat/completions", server.url()));
    for error in [
        hello(&without_v1).await.unwrap_err(),
        without_v1.models().await.unwrap_err(),
        error_from(Script::status(200, "<!doctype html>").with_header("content-type", "text/html"))
            .await,
        error_from(Script::status(200, json!({ "hello": "world" }))).await,
        error_from(redirect).await,
    ] {
        assert!(
            &*error.code == "provider_error" && error.suggestion.en.contains("/v1"),
            "{error:?}"
        );
    }
    assert!(server.requests().is_empty(), "the redirect was followed");
}

#[tokio::test]
async fn the_key_is_in_no_error_and_no_debug_output() {
    let (server, provider) = start("custom").await;
    server.require_key("another");
    for error in [hello(&provider).await.unwrap_err(), provider.models().await.unwrap_err()] {
        assert_eq!(&*error.code, "wrong_key");
        assert!(!format!("{error:?} {provider:?}").contains(KEY));
    }
    assert!(server.refusals()[0].contains(KEY));

    let where_it_is_shortened = format!("{} {KEY} {}", "x".repeat(290), "y".repeat(9000));
    let error = error_from(Script::status(400, where_it_is_shortened)).await;
    assert!(!error.message.en.contains("sk-") && error.message.en.len() < 500, "{error}");
}

#[tokio::test]
async fn a_dead_server_is_named() {
    let (_socket, host) = dead_port();
    let provider = connect(endpoint("ollama", &format!("http://{host}/v1")));
    for error in [hello(&provider).await.unwrap_err(), provider.models().await.unwrap_err()] {
        assert!(&*error.code == "unreachable" && error.message.en.contains(&host), "{error:?}");
    }
}

#[tokio::test]
async fn silence_is_a_stall_before_the_headers_and_after() {
    let mute = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let server = ScriptedProvider::start().await;
    server.push(Script::text("one two three").held().0);
    for url in [format!("http://{}/v1", mute.local_addr().unwrap()), server.url()] {
        let patience = Patience { idle: Duration::from_millis(300), ..brisk() };
        let provider = Provider::new(endpoint("custom", &url), patience).unwrap();
        assert_eq!(&*hello(&provider).await.unwrap_err().code, "stalled");
    }
}

#[tokio::test]
async fn keep_alives_are_not_silence() {
    let server = ScriptedProvider::start().await;
    let mut chunks = vec![": keep-alive\n\n".to_owned(); 50];
    chunks.extend(
        [chunk(json!({ "content": "Hi" })), finish("stop")].map(|json| format!("data: {json}\n\n")),
    );
    server.push(Script::raw(chunks).paced(Duration::from_millis(50)));
    let patience = Patience { idle: Duration::from_secs(2), ..brisk() };
    let provider = Provider::new(endpoint("deepseek", &server.url()), patience).unwrap();
    assert_eq!(hello(&provider).await.unwrap().reply.text, "Hi");
}

#[tokio::test]
async fn a_reply_cannot_grow_for_ever() {
    let endless_text = stream_of(vec![json!({ "content": "x".repeat(1 << 14) }); 260]);
    let endless_line = Script::raw([vec![b'x'; 5 << 20]]);
    let endless_calls =
        (0..300).fold(Script::text(""), |script, _| script.and_call("add_task", ""));
    for script in [endless_text, endless_line, endless_calls] {
        let error = error_from(script).await;
        assert!(
            &*error.code == "provider_error" && error.message.en.contains("too large"),
            "{error}"
        );
    }
}
