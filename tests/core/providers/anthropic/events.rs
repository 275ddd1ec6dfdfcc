use super::*;

fn begin() -> Value {
    let usage = json!({ "input_tokens": 10, "cache_read_input_tokens": 2000, "cache_creation_input_tokens": 300, "output_tokens": 1 });
    json!({ "type": "message_start", "message": { "usage": usage } })
}

fn open(index: u32, block: Value) -> Value {
    json!({ "type": "content_block_start", "index": index, "content_block": block })
}

fn words(index: u32, text: &str) -> Value {
    open(index, json!({ "type": "text", "text": text }))
}

fn end(delta: Value) -> Value {
    let usage = json!({ "input_tokens": 0, "output_tokens": 50, "output_tokens_details": { "thinking_tokens": 30 } });
    json!({ "type": "message_delta", "delta": delta, "usage": usage })
}

fn overloaded() -> Value {
    json!({ "type": "error", "error": { "type": "overloaded_error", "message": "Overloaded" } })
}

async fn outcome(script: Script) -> Result<Completion> {
    play_as("anthropic", script).await.0
}

#[tokio::test]
async fn input_counts_what_the_cache_read_and_wrote() {
    let events = [begin(), words(0, "Hi."), end(json!({ "stop_reason": "end_turn" }))];
    let expected = Usage { input: 2310, cached: 2000, cache_writes: 300, output: 50, thinking: 30 };
    assert_eq!(outcome(Script::events(events)).await.unwrap().usage, Some(expected));
}

#[tokio::test]
async fn unknown_events_and_blocks_are_passed_over() {
    let stray = json!({ "type": "content_block_delta", "index": 7, "delta": { "type": "text_delta", "text": "?" } });
    let events = [
        json!({ "type": "ping" }),
        json!({ "type": "something_new" }),
        json!([1]),
        open(0, json!({ "type": "server_tool_use", "id": "srvtoolu_1", "name": "web_search" })),
        open(1, json!("not a block")),
        stray,
        words(2, "One."),
        words(3, "Two."),
        json!({ "type": "message_stop" }),
    ];
    let Completion { reply, usage, .. } = outcome(Script::events(events)).await.unwrap();
    assert_eq!((reply, usage), (Reply { text: "One.\n\nTwo.".into(), ..Reply::default() }, None));
}

#[tokio::test]
async fn a_call_without_arguments_has_an_empty_object() {
    let reply = outcome(Script::call("add_task", "{}")).await.unwrap().reply;
    assert_eq!((&*reply.calls[0].id, &*reply.calls[0].arguments), ("toolu_0001_0", "{}"));
}

#[tokio::test]
async fn each_reason_to_stop_has_its_outcome() {
    for (reason, expected) in [
        ("end_turn", Ok((false, 2))),
        ("tool_use", Ok((false, 2))),
        ("stop_sequence", Ok((false, 2))),
        ("a_new_reason", Ok((false, 2))),
        ("pause_turn", Ok((true, 2))),
        ("max_tokens", Ok((true, 1))),
        ("model_context_window_exceeded", Ok((true, 1))),
        ("refusal", Err("provider_error")),
        ("schema_enforcement_failed", Err("provider_error")),
    ] {
        let script = Script::text("Adding.").and_call("add_task", "{}").and_call("add_task", "{}");
        let outcome = outcome(script.with_finish_reason(reason)).await;
        let found = outcome.as_ref().map(|it| (it.cut_short, it.reply.calls.len()));
        assert_eq!(found.map_err(|error| &*error.code), expected, "{reason}");
    }
    let no_room = Script::text("").with_finish_reason("model_context_window_exceeded");
    assert_eq!(&*outcome(no_room).await.unwrap_err().code, "context_overflow");
    assert_eq!(&*outcome(Script::text("")).await.unwrap_err().code, "empty_reply");
    assert_eq!(
        &*outcome(Script::call("add_task", "{}").cut()).await.unwrap_err().code,
        "stream_cut"
    );
}

#[tokio::test]
async fn a_refusal_is_explained_and_counted_and_not_tried_again() {
    let (server, provider) = claude(Claude::default()).await;
    let details = json!({ "type": "refusal", "explanation": "This could enable harm." });
    server.push(Script::events([
        begin(),
        end(json!({ "stop_reason": "refusal", "stop_details": details })),
    ]));
    let mut tally = Tally::default();
    let error = provider.complete(&request(vec![user("Hi")]), &mut drop, &mut tally).await;
    let message = error.unwrap_err().message.en;
    assert!(
        message.contains("content filter") && message.contains("could enable harm"),
        "{message}"
    );
    assert_eq!((tally.is_chargeable, tally.usage.unwrap().output), (true, 50));
    assert_eq!(server.requests().len(), 1);
}

#[tokio::test]
async fn an_overload_in_the_stream_is_retried_only_before_the_first_word() {
    let (server, provider) = claude(Claude::default()).await;
    server.push(Script::events([begin(), words(0, ""), overloaded()]));
    server.push(Script::text("Hi."));
    assert_eq!(hello(&provider).await.unwrap().reply.text, "Hi.");

    server.push(Script::events([begin(), words(0, "Well"), overloaded()]));
    assert!(hello(&provider).await.unwrap_err().message.en.contains("Overloaded"));
    assert_eq!(server.requests().len(), 3);
}

#[tokio::test]
async fn a_server_may_ignore_streaming() {
    let content = json!([
        { "type": "thinking", "thinking": "A task.", "signature": "c2ln" },
        { "type": "text", "text": "Adding it." },
        { "type": "tool_use", "id": "toolu_0123", "name": "add_task", "input": { "title": "交房租" } },
    ]);
    let usage = json!({ "input_tokens": 5, "cache_read_input_tokens": null, "output_tokens": 7 });
    let whole =
        json!({ "type": "message", "content": content, "stop_reason": "tool_use", "usage": usage });
    let Completion { reply, usage, .. } = outcome(Script::status(200, whole)).await.unwrap();
    assert_eq!(
        [&reply.reasoning, &reply.text, &reply.calls[0].arguments],
        ["A task.", "Adding it.", r#"{"title":"交房租"}"#]
    );
    assert_eq!(usage, Some(Usage { input: 5, output: 7, ..Usage::default() }));
}

#[tokio::test]
async fn a_reply_in_another_format_or_without_end_is_refused() {
    let error = outcome(stream_of([json!({ "content": "Hi." })])).await.unwrap_err();
    assert!(error.message.en.contains("does not look like a model API"), "{error}");

    let endless = (0..2_000).map(|index| open(index, json!({ "type": "something_new" })));
    let error = outcome(Script::events(endless)).await.unwrap_err();
    assert!(error.message.en.contains("too large"), "{error}");
}
