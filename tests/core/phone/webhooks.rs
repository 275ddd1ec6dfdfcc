//! Bark, Feishu, DingTalk and WeCom, as stand-ins that answer as their documents say.

use axum::{
    http::StatusCode,
    response::{Html, IntoResponse, Redirect},
};
use factotum_tests::{
    dav::proxy::{Proxy, Seen, Treatment},
    door::Door,
    own_process::{Keychain, ran_apart},
};
use serde_json::{Value, json};

use super::{address, answer, body, connect, deliver, error_code, options, stand_in, words};

const KEY: &str = "k7c1e90d4b2a85f36k7c1e90";

/// A stand-in that takes everything, and its address.
async fn start(service: &str, secret: &str) -> (Proxy, Value) {
    let (path, reply) = match service {
        "bark" => (format!("{KEY}/推送内容"), json!({ "code": 200, "message": "success" })),
        "feishu" => {
            (format!("open-apis/bot/v2/hook/{KEY}"), json!({ "code": 0, "msg": "success" }))
        }
        "dingtalk" => (format!("robot/send?access_token={KEY}"), json!({ "errcode": 0 })),
        _ => (format!("cgi-bin/webhook/send?key={KEY}"), json!({ "errcode": 0 })),
    };
    let server = stand_in(move |_| reply.clone()).await;
    let address = address(service, &format!("{}/{path}", server.url), secret);
    (server, address)
}

async fn connected(service: &str) -> (Door, Proxy) {
    let (door, (server, address)) = (Door::open().await, start(service, "").await);
    connect(&door, address).await;
    (door, server)
}

async fn sent_at(door: &Door, server: &Proxy, time: &str) -> Vec<Seen> {
    door.set_time(&format!("2027-03-08T{time}[America/New_York]"));
    door.reminders();
    deliver(door, server).await
}

#[tokio::test]
async fn each_gets_a_reminder_once_at_its_time_in_its_own_form() {
    if ran_apart(Keychain::Absent, &[]).await {
        return;
    }
    let text = "Factotum: Call ＜at> Li\nDue Mon, Mar 8, 15:00";
    let robot = json!({ "msgtype": "text", "text": { "content": text } });
    let bark = json!({ "device_key": KEY, "title": "Call <at> Li", "body": "Due Mon, Mar 8, 15:00", "group": "Factotum" });
    let feishu = json!({ "msg_type": "text", "content": { "text": text } });
    for (service, path, expected) in [
        ("bark", "/push".to_owned(), &bark),
        ("feishu", format!("/open-apis/bot/v2/hook/{KEY}"), &feishu),
        ("dingtalk", format!("/robot/send?access_token={KEY}"), &robot),
        ("wecom", format!("/cgi-bin/webhook/send?key={KEY}"), &robot),
    ] {
        let (door, server) = connected(service).await;
        door.add("Call <at> Li 3pm").await;
        assert_eq!(sent_at(&door, &server, "14:59").await.len(), 0);
        let sent = sent_at(&door, &server, "15:00").await;
        assert_eq!((sent.len(), &sent[0].path, &body(&sent[0])), (1, &path, expected));
        assert_eq!(sent_at(&door, &server, "15:01").await.len(), 0);
        assert!(error_code(&door).await.is_null());
    }
}

#[tokio::test]
async fn with_no_reminder_the_preview_has_an_example_in_the_real_words() {
    let (door, (server, address)) = (Door::open().await, start("bark", "").await);
    let shown = door
        .call("preview_phone", json!({ "address": address, "options": options("routines") }))
        .await;
    assert_eq!(shown["samples"].as_array().unwrap().len(), 1);
    assert_eq!(shown["samples"][0]["body"], "Due Mon, Mar 8, 15:00");
    assert_eq!((&shown["topic"], server.take_seen().len()), (&Value::Null, 0));
}

/// The signatures are from Python's `hmac`.
#[tokio::test]
async fn feishu_and_dingtalk_are_signed() {
    let door = Door::open().await;
    door.set_time("1970-01-01T00:01:40[UTC]");
    let sent = async |service| {
        let (server, address) = start(service, "demo").await;
        door.call("test_phone", json!({ "address": address })).await;
        server.take_seen().remove(0)
    };
    let feishu = body(&sent("feishu").await);
    assert_eq!(
        [&feishu["timestamp"], &feishu["sign"]],
        ["100", "jquNHnVOwmDRfw+vqTIrY5dooJAgi5EcRtLsQE4wfXg="]
    );
    let signed = "timestamp=100000&sign=E630T7hSCE9OkfMyFShhl6y7ipBq9XKXb1ji7Gkm%2F5Y%3D";
    assert_eq!(sent("dingtalk").await.path, format!("/robot/send?access_token={KEY}&{signed}"));
}

#[tokio::test]
async fn a_refusal_is_seen_through_http_200_and_quotes_no_secret() {
    let door = Door::open().await;
    let reason = format!("cannot send with {KEY} and signing-secret");
    let refusal =
        json!({ "code": 400, "errcode": 400, "message": reason, "msg": reason, "errmsg": reason });
    for service in ["bark", "feishu", "dingtalk", "wecom"] {
        let ((server, address), refusal) =
            (start(service, "signing-secret").await, refusal.clone());
        let fails =
            async || door.attempt("test_phone", json!({ "address": address })).await.unwrap_err();
        server.treat(move |_| answer(StatusCode::OK, refusal.clone()));
        let message = fails().await.message.en;
        assert!(message.ends_with(": cannot send with … and …"), "{message}");

        server.treat(|_| Treatment::Answer(Html("<title>Sign in</title>").into_response()));
        assert_eq!(&*fails().await.code, "phone_refused");
        server.treat(|_| Treatment::Answer(Redirect::temporary("/elsewhere").into_response()));
        assert_eq!(&*fails().await.code, "phone_refused");
        assert_eq!(server.take_seen().len(), 3);
    }
}

#[tokio::test]
async fn many_at_once_stay_under_twenty_a_minute() {
    if ran_apart(Keychain::Absent, &[]).await {
        return;
    }
    for service in ["dingtalk", "wecom"] {
        let (door, server) = connected(service).await;
        for _ in 0..25 {
            door.add("Call Li 3pm").await;
        }
        for (time, sent) in [("15:00", 18), ("15:00:59", 0), ("15:01", 7), ("15:02", 0)] {
            assert_eq!(sent_at(&door, &server, time).await.len(), sent, "{service} {time}");
        }
    }
}

#[tokio::test]
async fn dingtalks_ban_is_waited_out() {
    if ran_apart(Keychain::Absent, &[]).await {
        return;
    }
    let (door, server) = connected("dingtalk").await;
    door.add("Call Li 3pm").await;
    door.add("Call Wu 3pm").await;
    server
        .treat(|_| answer(StatusCode::OK, json!({ "errcode": 130101, "errmsg": "send too fast" })));
    assert_eq!(sent_at(&door, &server, "15:00").await.len(), 1);
    assert_eq!(error_code(&door).await, "phone_busy");
    server.treat(|_| answer(StatusCode::OK, json!({ "errcode": 0 })));
    assert_eq!(sent_at(&door, &server, "15:09").await.len(), 0);
    assert_eq!(sent_at(&door, &server, "15:10").await.len(), 2);
}

#[tokio::test]
async fn a_long_title_fits_wecom_and_keeps_its_time() {
    if ran_apart(Keychain::Absent, &[]).await {
        return;
    }
    let (door, server) = connected("wecom").await;
    let fields = json!({ "title": "𠮷".repeat(480), "due": "3pm" });
    door.call("add_task", json!({ "fields": fields })).await;
    let text = words(&body(&sent_at(&door, &server, "15:00").await[0])["text"]["content"]);
    assert!(text.len() <= 2048 && text.ends_with("…\nDue Mon, Mar 8, 15:00"), "{text}");
}
