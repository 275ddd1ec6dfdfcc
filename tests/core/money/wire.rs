//! Extra headers, as a server sees them.

use std::sync::{Arc, Mutex};

use axum::{
    Router,
    http::{HeaderMap, StatusCode, Uri},
};
use llm::{Endpoint, Headers, Message, Model, PRESETS, Patience, Preset, Provider, Request, Tally};
use tokio::net::TcpListener;

const TOKEN: &str = "Bearer gate-4711-token";

/// Each request's path, and whether it had the header.
type Seen = Arc<Mutex<Vec<(String, bool)>>>;

/// A server that refuses every request, and quotes the header's token as it does.
async fn gate() -> (String, Seen) {
    let listener = TcpListener::bind("127.0.0.1:0").await.expect("a free port");
    let url = format!("http://{}/v1", listener.local_addr().expect("an address"));
    let seen = Seen::default();
    let log = seen.clone();
    let refuse = move |uri: Uri, headers: HeaderMap| async move {
        let has_it = headers.get("x-gate").is_some_and(|value| value == TOKEN);
        log.lock().expect("the log").push((uri.path().to_owned(), has_it));
        (StatusCode::FORBIDDEN, "Token gate-4711-token of team 7 expired 17 days ago")
    };
    tokio::spawn(axum::serve(listener, Router::new().fallback(refuse)).into_future());
    (url, seen)
}

fn connect(preset: &'static Preset, base_url: String, headers: Headers) -> base::Result<Provider> {
    let (key, model) = (Some("sk-key".into()), "scripted".into());
    let endpoint = Endpoint { preset, base_url, key, headers, model, from_variables: false };
    Provider::new(endpoint, Patience::default())
}

#[tokio::test]
async fn every_request_of_every_preset_has_the_headers_and_no_error_has_their_values() {
    for preset in PRESETS {
        let (url, seen) = gate().await;
        let headers = Headers::secret([("X-Gate", TOKEN), ("X-Team", "7")]).unwrap();
        let provider = connect(preset, url, headers).unwrap();
        let request = Request { messages: vec![Message::user("Hi")], ..Request::default() };
        let failed = provider.complete(&request, &mut drop, &mut Tally::default()).await;
        for error in [failed.unwrap_err(), provider.models().await.unwrap_err()] {
            let message = error.message.en;
            assert!(message.contains("Token *** of team *** expired 17 days ago"), "{message}");
        }
        provider.window().await;
        provider.is_local().await;
        provider.parameters().await;
        provider.sees_images().await;
        provider.tariff().await;

        assert!(!format!("{provider:?}").contains("4711"));
        let seen = seen.lock().unwrap();
        assert!(
            seen.len() > 2 && seen.iter().all(|(_, has_it)| *has_it),
            "{}: {seen:?}",
            preset.id
        );
    }
}

#[test]
fn a_header_that_is_illegal_or_would_break_the_request_is_refused_without_its_value() {
    let long = "sesame".repeat(2_000);
    for (name, value, told) in [
        ("", "sesame", "name of header 2"),
        ("X-Key: sesame", "sesame", "name of header 2"),
        ("团队", "sesame", "name of header 2"),
        (&*long, "sesame", "name of header 2"),
        ("X-Key", "sesame\r\nHost: elsewhere", "value of X-Key"),
        ("X-Key", "sesame 芝麻", "value of X-Key"),
        ("X-Key", " ", "value of X-Key"),
        ("X-Key", &*long, "value of X-Key"),
        ("HOST", "sesame", "HOST header cannot be set"),
        ("Content-Length", "sesame", "cannot be set"),
        ("Transfer-Encoding", "sesame", "cannot be set"),
        ("Accept-Encoding", "sesame", "cannot be set"),
        ("x-first", "sesame", "appears twice"),
    ] {
        let error = Headers::secret([("X-First", "1"), (name, value)]).unwrap_err();
        assert!(error.message.en.contains(told), "{error:?}");
        assert!(!format!("{error:?}").contains("sesame"), "{error:?}");
    }
    let names: Vec<_> = (0..21).map(|number| format!("X-{number}")).collect();
    let first = |count| Headers::secret(names.iter().take(count).map(|name| (name.as_str(), "1")));
    assert!(first(20).is_ok() && first(21).is_err());
}

#[test]
fn a_header_that_the_key_would_replace_is_refused() {
    for (preset, name, is_refused) in [
        ("custom", "authorization", true),
        ("custom", "X-Api-Key", false),
        ("anthropic", "X-Api-Key", true),
        ("custom-anthropic", "X-Api-Key", true),
        ("custom-anthropic", "Authorization", false),
    ] {
        let headers = Headers::secret([(name, "other")]).unwrap();
        let url = "https://models.invalid/v1".to_owned();
        let provider = connect(Preset::find(preset).unwrap(), url, headers);
        assert_eq!(provider.is_err(), is_refused, "{preset} {name}");
    }
}
