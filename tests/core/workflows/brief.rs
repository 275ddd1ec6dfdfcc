use factotum_tests::{door::Door, provider::Script};
use serde_json::json;

async fn with_tasks(door: Door) -> Door {
    for line in [
        "Pay *rent* 2027-03-05 p1",
        "Stand-up today 8am",
        "Dentist today 3pm #health",
        "Report 2027-03-12",
        "Visa 2027-05-01",
    ] {
        door.add(line).await;
    }
    let begun = door.add("Taxes").await;
    door.edit(&begun["id"], json!({ "start": "2027-03-08" })).await;
    door
}

#[tokio::test]
async fn the_brief_needs_no_model_and_follows_the_language() {
    let door = Door::open_with(|options| options.provider = None).await;
    assert_eq!(
        door.say("/morning-brief").await.reply(),
        "Nothing is due today, and nothing is overdue."
    );
    let door = with_tasks(door).await;
    assert_eq!(
        door.say("/morning-brief").await.reply(),
        "**Overdue (2)**\n\n- Pay \\*rent\\* · Fri\u{a0}2027-03-05 · high priority\n- Stand-up · 08:00\n\n\
         **Today (2)**\n\n- Dentist · 15:00 · health\n- Taxes\n\n**Next 7 days (1)**\n\n- Report · Fri\u{a0}2027-03-12"
    );
    door.call("set_preferences", json!({ "preferences": { "language": "zh" } })).await;
    assert!(
        door.say("/morning-brief")
            .await
            .reply()
            .ends_with("**未来 7 天 (1)**\n\n- Report · 2027-03-12\u{a0}周五")
    );
}

#[tokio::test]
async fn a_model_opens_the_brief_and_the_lists_stay_exact() {
    let door = with_tasks(Door::open().await).await;
    for number in 0..40 {
        door.add(&format!("Chore number{number} 2027-03-01")).await;
    }
    door.script([Script::text("Pay the rent first.")]);
    let brief = door.say("/morning-brief").await.reply();
    assert!(brief.starts_with("Pay the rent first.\n\n**Overdue (42)**"), "{brief}");
    assert!(brief.contains("- and 32 more") && brief.contains("- Dentist · 15:00"), "{brief}");
    assert!(door.last_message().contains("Dentist"));
}

#[tokio::test]
async fn each_list_is_counted_and_begun_however_long_the_others_are() {
    let door = Door::open_with(|options| options.provider = None).await;
    let many = |count, line: &'static str| {
        (0..count).map(move |number| json!({ "text": format!("Chore number{number} {line}") }))
    };
    let lines =
        many(41, "2027-03-01 p1").chain(many(35, "today 7am")).chain(many(33, "2027-03-10"));
    door.call("quick_add", json!({ "lines": lines.collect::<Vec<_>>() })).await;
    door.add("Dentist today 3pm").await;
    for line in ["Taxes", "Slides 2027-03-09"] {
        door.edit(&door.add(line).await["id"], json!({ "start": "2027-03-08" })).await;
    }

    let brief = door.say("/morning-brief").await.reply();
    let today = "- and 66 more\n\n**Today (3)**\n\n- Dentist · 15:00\n- Slides · Tue\u{a0}2027-03-09\n- Taxes\n\n\
                 **Next 7 days (33)**\n\n- Chore";
    assert!(brief.starts_with("**Overdue (76)**") && brief.contains(today), "{brief}");
    assert!(brief.ends_with("- and 23 more") && brief.matches("Slides").count() == 1, "{brief}");
}

#[tokio::test]
async fn a_repeat_is_listed_once_among_the_coming_days_with_its_next_date() {
    let door = Door::open_with(|options| options.provider = None).await;
    let fields = json!({ "title": "Gym", "start": "2027-03-08", "due": "2027-03-08T18:00",
                         "repeat": "FREQ=WEEKLY;BYDAY=MO,TH" });
    door.call("add_task", json!({ "fields": fields })).await;
    assert_eq!(
        door.say("/morning-brief").await.reply(),
        "**Today (1)**\n\n- Gym · 18:00\n\n**Next 7 days (1)**\n\n- Gym · Thu\u{a0}2027-03-11 18:00"
    );
}

#[tokio::test]
async fn a_result_that_the_model_asked_for_is_shown_as_it_is() {
    let door = Door::open().await;
    door.add("Pay the rent today").await;
    let run = || Script::call("workflow__morning-brief", json!({}));
    for (closing, lead) in [("Here it is.", "Here it is.\n\n"), ("", "")] {
        door.script([run(), Script::call("list_tasks", json!({})), run(), Script::text(closing)]);
        let turn = door.say("What does my morning look like?").await;
        let result = turn.calls().next().and_then(|call| call.outcome.clone()?.text).unwrap();
        assert_eq!(turn.closing_words(), Some(&*format!("{lead}{result}")));
        assert!(door.last_request().to_string().contains("Do not repeat it"));
    }
}
