use std::{
    convert::Infallible,
    sync::{Arc, Mutex},
};

use assistant::{Answer, Ask, Preview, Turn};
use axum::{
    Router,
    body::Body,
    http::{HeaderMap, StatusCode, Uri},
    response::{Html, IntoResponse, Redirect, Response},
};
use base::Locking;
use factotum_tests::samples::pdf;
use factotum_tests::{door::Door, provider::Script, tools::offered};
use futures::stream;
use serde_json::{Value, json};

/// A server on this machine, which notes what it is asked.
struct Site {
    address: String,
    asked: Arc<Mutex<Vec<HeaderMap>>>,
}

impl Site {
    async fn start() -> Self {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.expect("a port");
        let address = format!("http://{}", listener.local_addr().expect("an address"));
        let asked = Arc::<Mutex<Vec<_>>>::default();
        let log = asked.clone();
        let serve = move |uri: Uri, headers: HeaderMap| async move {
            log.locked().push(headers);
            ([("set-cookie", "visitor=1")], page(&uri))
        };
        tokio::spawn(async { axum::serve(listener, Router::new().fallback(serve)).await });
        Self { address, asked }
    }

    fn at(&self, path: &str) -> String {
        format!("{}{path}", self.address)
    }
}

fn page(uri: &Uri) -> Response {
    let prose = "<p>Tides follow the moon, and the harbour dries twice a day, so plan ahead.</p>";
    let chunk = || Ok::<_, Infallible>(vec![b'a'; 1 << 16]);
    match uri.path() {
        "/article" => Html(format!(
            "<title>Harbour tides</title><nav><a href=/shop>Shop</a></nav><script>track()</script>\
             <article>{}<p>See the <a href=/table>table</a>.</p></article>",
            prose.repeat(9)
        ))
        .into_response(),
        "/long" => "A line of the long page.\n".repeat(40_000).into_response(),
        "/gbk" => ([("content-type", "Text/Plain; Charset=\"GBK\"")], &b"\xD7\xE2\xD4\xBC"[..])
            .into_response(),
        "/pdf" => pdf(&["Tide table"]).into_response(),
        "/image" => ([("content-type", "image/png")], &b"\x89PNG\0"[..]).into_response(),
        "/app" => Html("<div id=root></div><script>draw()</script>").into_response(),
        "/endless" => Body::from_stream(stream::repeat_with(chunk)).into_response(),
        "/stalled" => {
            Body::from_stream(stream::pending::<Result<String, Infallible>>()).into_response()
        }
        "/loop" => Redirect::to("/loop").into_response(),
        "/to" => Redirect::to(uri.query().unwrap_or_default()).into_response(),
        _ => StatusCode::NOT_FOUND.into_response(),
    }
}

fn begin(door: &Door, message: &str, url: &str) -> Turn {
    door.script([Script::call("fetch_url", json!({ "url": url })), Script::text("Done.")]);
    door.send(None, message)
}

/// Answers the next question, and returns its preview and whether it comes every time.
async fn answer(door: &Door, answer: Answer) -> (Option<Preview>, bool) {
    let question = door.question().await;
    let Ask::Approval { preview, every_time, .. } = question.ask else { panic!("not an approval") };
    door.call("answer", json!({ "question": question.id, "answer": { "kind": format!("{answer:?}").to_lowercase() } })).await;
    (preview, every_time)
}

async fn result(door: &Door, turn: Turn) -> Value {
    door.finish(turn.id).await;
    door.last_result()
}

async fn fetch(door: &Door, url: &str) -> Value {
    let turn = begin(door, "Read it", url);
    answer(door, Answer::Once).await;
    result(door, turn).await
}

#[tokio::test]
async fn the_whole_address_is_shown_first_and_the_article_comes_without_its_clutter() {
    let (door, site) = (Door::open().await, Site::start().await);
    let url = site.at("/article?from=me");
    let turn = begin(&door, &format!("嗯{url}"), &url);
    door.question().await;
    assert!(offered(&door.last_request()).contains(&"fetch_url"));
    assert!(site.asked.locked().is_empty());
    assert_eq!(answer(&door, Answer::Once).await, (Some(Preview::Page { url, from: None }), false));
    let text = result(&door, turn).await;
    let text = text.as_str().unwrap();
    assert!(text.contains("# Harbour tides\n\nTides follow the moon"), "{text}");
    assert!(text.contains(&format!("[table]({})", site.at("/table"))), "{text}");
    assert!(!text.contains("Shop") && !text.contains("track"));
}

#[tokio::test]
async fn always_covers_only_addresses_that_the_user_gave() {
    let (door, site) = (Door::open().await, Site::start().await);
    let (url, message) = (site.at("/pdf"), format!("Read ({}).", site.at("/pdf")));
    let turn = begin(&door, &message, &url);
    answer(&door, Answer::Always).await;
    result(&door, turn).await;
    let again = result(&door, begin(&door, &message, &url)).await;
    assert!(again.as_str().unwrap().ends_with("\n\nTide table"));

    let turn = begin(&door, &message, &site.at("/pdf?salary=90000"));
    assert!(answer(&door, Answer::Deny).await.1);
    assert_eq!(result(&door, turn).await["error"]["code"], "denied");
    assert_eq!(site.asked.locked().len(), 2);
}

#[tokio::test]
async fn a_redirect_asks_again_only_when_it_leaves_the_site_and_no_cookie_is_returned() {
    let (door, site, other) = (Door::open().await, Site::start().await, Site::start().await);
    assert!(fetch(&door, &site.at("/to?/gbk")).await.as_str().unwrap().ends_with("\n\n租约"));
    let sends = |name| site.asked.locked().iter().any(|headers| headers.contains_key(name));
    assert!(sends("accept") && !sends("cookie") && !sends("referer"));

    let (url, from) = (other.at("/pdf"), site.at(&format!("/to?{}", other.at("/pdf"))));
    for (reply, visits) in [(Answer::Deny, 0), (Answer::Always, 1), (Answer::Once, 2)] {
        let turn = begin(&door, "Read it", &from);
        answer(&door, Answer::Once).await;
        let preview = Preview::Page { url: url.clone(), from: Some(from.clone()) };
        assert_eq!(answer(&door, reply).await, (Some(preview), true));
        assert_eq!(result(&door, turn).await.to_string().contains("Tide table"), visits > 0);
        assert_eq!(other.asked.locked().len(), visits);
    }
    let log = door.call("activity", json!({ "filter": {} })).await.to_string();
    assert_eq!(log.matches("redirected_from").count(), 3);
}

#[tokio::test]
async fn a_long_page_is_offloaded() {
    let (door, site) = (Door::open().await, Site::start().await);
    let sent = fetch(&door, &site.at("/long")).await.to_string();
    assert!(sent.contains("read_result") && sent.len() < 5_000);
}

#[tokio::test]
async fn an_address_that_is_not_plain_http_is_refused_without_asking() {
    let (door, site) = (Door::open().await, Site::start().await);
    let local = format!("file://{}", door.scratch("a.txt").display());
    let with_password = site.at("/pdf").replace("//", "//me:pw@");
    for url in [local, with_password, "article".to_owned(), site.at(&"/a".repeat(1_000))] {
        let (_, result) = door.use_tool("fetch_url", json!({ "url": url })).await;
        assert_eq!(result["error"]["code"], "bad_url", "{url}");
    }
    assert!(site.asked.locked().is_empty());
}

#[tokio::test]
async fn a_page_that_cannot_be_read_says_why() {
    let (door, site) = (Door::open().await, Site::start().await);
    let to_file = format!("/to?file://{}", door.scratch("a.txt").display());
    let failures = [
        ("/missing", "page_refused"),
        ("/image", "not_text"),
        ("/app", "no_text"),
        ("/endless", "too_large"),
        ("/loop", "too_many_redirects"),
        (&to_file, "bad_url"),
    ];
    for (path, code) in failures {
        assert_eq!(fetch(&door, &site.at(path)).await["error"]["code"], code, "{path}");
    }
}

#[tokio::test]
async fn a_page_that_never_arrives_is_given_up() {
    let (door, site) = (Door::open().await, Site::start().await);
    let error = &fetch(&door, &site.at("/stalled")).await["error"];
    assert!(error["message"].as_str().unwrap().ends_with("took too long to respond."), "{error}");
}
