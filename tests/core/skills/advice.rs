use super::*;

#[tokio::test]
async fn descriptions_that_route_badly_are_warned_of() {
    let cases: [(&str, String, &[&str]); 10] = [
        ("fifty", format!("Use when {}", "sailing ".repeat(48)), &[]),
        ("fifty-one", format!("Use when {}", "rowing ".repeat(49)), &["too_long"]),
        ("eighty", format!("当{}时使用。", "山".repeat(76)), &[]),
        ("eighty-one", format!("当{}时使用。", "水".repeat(77)), &["too_long"]),
        ("function", "Converts images between formats.".into(), &["no_occasion"]),
        ("功能", "获取当前汇率。".into(), &["no_occasion"]),
        ("flights", "Use when the user wants to book a cheap flight.".into(), &["collides"]),
        ("fares", "Use when booking cheap flights abroad.".into(), &["collides"]),
        ("报销", "当用户想整理发票并报销时使用。".into(), &["collides"]),
        ("发票", "当用户需要整理发票报销时使用。".into(), &["collides"]),
    ];
    let door = Door::open().await;
    cases.iter().for_each(|(name, text, _)| drop(put(&door, name, manifest(name, text))));
    for (name, _, wanted) in &cases {
        assert_eq!(warnings(&row(&door, name).await), *wanted, "{name}");
    }

    let (fares, function) = (row(&door, "fares").await, row(&door, "function").await);
    assert!(fares["warnings"][0]["message"]["en"].as_str().unwrap().contains("“flights”"));
    door.call("enable_skill", json!({ "id": fares["id"], "enabled": false })).await;
    door.call("set_skill_phrases", json!({ "id": function["id"], "phrases": ["make it a PNG"] }))
        .await;
    assert_eq!(warnings(&row(&door, "flights").await), [""; 0]);
    assert_eq!(warnings(&row(&door, "function").await), [""; 0]);
}

#[tokio::test]
async fn a_name_or_alias_that_will_surprise_is_warned_of() {
    let door = Door::open().await;
    put(&door, "folder", manifest("other", "Use when moving house"));
    put(&door, "greedy", manifest("greedy", "Use when hungry\ntrigger: plan-my-day"));

    assert_eq!(warnings(&row(&door, "other").await), ["name_mismatch"]);
    assert_eq!(warnings(&row(&door, "greedy").await), ["alias_taken"]);
    assert!(library(&door).find("plan-my-day").unwrap().built_in);
}
