use factotum_tests::{
    desktop::{Desktop, Witness, until},
    provider::Script,
};
use serde_json::json;

use crate::steps::{scripted_model, see_no_task, see_task};

#[tokio::test]
async fn a_request_becomes_a_task_with_a_receipt_and_undo() {
    let mut desktop = Desktop::start().await;
    let model = scripted_model(&mut desktop).await;
    model.push(Script::call(
        "add_task",
        json!({ "title": "Renew my passport", "priority": "high" }),
    ));
    model.push(Script::text("That is on your list."));
    let page = desktop.launch().await;

    page.submit("Message", "add a high priority task: renew my passport").await;
    page.see("That is on your list.").await;
    see_task(&page, "Renew my passport").await;
    page.see("1 change").await;
    assert_eq!(desktop.factotum(&["list"]).await[0]["priority"], "high");

    page.click("button", "Undo").await;
    page.see("Undone").await;
    see_no_task(&page, "Renew my passport").await;
    desktop.has_open_tasks(&[]).await;
    assert_eq!(model.refusals(), [""; 0]);
}

#[tokio::test]
async fn the_same_in_chinese() {
    let mut desktop = Desktop::start().await;
    desktop.set("LANGUAGE", "zh_CN");
    let model = scripted_model(&mut desktop).await;
    model.push(Script::call("add_task", json!({ "title": "交房租" })));
    model.push(Script::text("好的，已经记下了。"));
    let page = desktop.launch().await;

    page.submit("消息", "帮我记一下交房租").await;
    page.see("好的，已经记下了。").await;
    page.find("checkbox", "完成“交房租”").await;
    page.see("1 项更改").await;
    assert!(model.requests()[0].to_string().contains("帮我记一下交房租"));

    page.click("button", "撤销").await;
    page.find_none("checkbox", "完成“交房租”").await;
    desktop.has_open_tasks(&[]).await;
}

#[tokio::test]
async fn a_reply_fetches_nothing_and_its_link_opens_in_the_browser_on_a_click() {
    let mut desktop = Desktop::start().await;
    let opened = desktop.record_browser();
    let site = Witness::start().await;
    let url = format!("http://{}", site.host());
    let model = scripted_model(&mut desktop).await;
    model.push(Script::text(format!(
        "![A chart]({url}/markdown.png) <img src=\"{url}/html.png\">\n\n[The guide]({url}/guide) ends it."
    )));
    let page = desktop.launch().await;

    page.submit("Message", "show me").await;
    page.see("ends it.").await;
    assert!(!opened.exists());
    page.click("link", "The guide").await;
    until("the browser to be given the link", async || {
        std::fs::read_to_string(&opened).is_ok_and(|links| links == format!("{url}/guide\n"))
    })
    .await;
    assert_eq!(site.paths(), [""; 0]);
}

/// The second line of defence, should a fault in the UI ever let a reply's markup into the page.
#[tokio::test]
async fn the_page_itself_can_reach_nothing_but_the_assistant() {
    let mut desktop = Desktop::start().await;
    let opened = desktop.record_browser();
    let site = Witness::start().await;
    let url = format!("http://{}", site.host());
    let _model = scripted_model(&mut desktop).await;
    let page = desktop.launch().await;
    page.find("textbox", "Message").await;

    page.evaluate(&format!(
        "await fetch('{url}/fetch').catch(() => {{}});
         await Object.assign(new Image(), {{ src: '{url}/image' }}).decode().catch(() => {{}});
         window.open('{url}/window');
         setTimeout(() => location.assign('{url}/page'));"
    ))
    .await;
    let file = page
        .invoke("open_link", json!({ "url": format!("file://{}", desktop.home().display()) }))
        .await;
    assert_eq!(file.expect_err("the folder was never granted")["code"], "out_of_reach");
    let other = page.invoke("open_link", json!({ "url": "some-program:start" })).await;
    assert_eq!(other.expect_err("other schemes do not open")["code"], "bad_link");
    let title = page.invoke("plugin:window|title", json!({ "label": "main" })).await;
    assert!(title.expect_err("no such capability").to_string().contains("not allowed"));

    page.fill("Message", "still here").await;
    assert_eq!(site.paths(), [""; 0]);
    assert!(!opened.exists());
}
