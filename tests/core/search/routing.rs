use agent::ranking::{Entry, Kind, Ranker, Ranking};

use super::Scratch;

fn catalog() -> Vec<Entry> {
    let entry = |name: &str, kind, description: &str, triggers: &[&str]| Entry {
        key: name.into(),
        name: name.into(),
        kind,
        description: description.into(),
        triggers: triggers.iter().map(ToString::to_string).collect(),
    };
    vec![
        entry("get_forecast", Kind::Tool, "Get the weather forecast for a city.", &[]),
        entry("convertCurrency", Kind::Tool, "Uses today's rates.", &[]),
        entry("send_mail", Kind::Tool, "Send an email. Attachments are allowed.", &[]),
        entry("book_train", Kind::Tool, "预订火车票", &[]),
        entry("search_issues", Kind::Tool, "Search a repository's bug reports.", &[]),
        entry(
            "packing-list",
            Kind::Skill,
            "Use when the user is going on a trip and wonders what to take.",
            &["help me pack my suitcase", "出差要带什么行李"],
        ),
        entry(
            "plan-the-day",
            Kind::Skill,
            "Use when the user wants to plan the day or asks which tasks to do first.",
            &["plan my day", "what should I focus on today"],
        ),
    ]
}

fn route(scratch: &Scratch, query: &str) -> Ranking {
    Ranker::new(catalog()).rank(&scratch.store, query).expect("a ranking")
}

fn first_sent(scratch: &Scratch, query: &str) -> Option<String> {
    let Ranking { candidates, relevant, .. } = route(scratch, query);
    candidates[..relevant].first().map(|&(place, _)| catalog().swap_remove(place).name)
}

fn sure(scratch: &Scratch, query: &str) -> Option<String> {
    route(scratch, query).sure.map(|place| catalog().swap_remove(place).name)
}

#[tokio::test]
async fn descriptions_names_and_triggers_are_all_searched() {
    for scratch in Scratch::both().await {
        for (query, wanted) in [
            ("Thanks! And the weather in Oslo?", "get_forecast"),
            ("你好，帮我订火车票", "book_train"),
            ("convert 20 euros to another currency", "convertCurrency"),
            ("订一张去南京的火车票", "book_train"),
            ("my suitcase is empty", "packing-list"),
        ] {
            assert_eq!(first_sent(&scratch, query).as_deref(), Some(wanted), "{query}");
        }
    }
}

#[tokio::test]
async fn the_model_finds_a_tool_with_no_word_in_common() {
    let scratch = Scratch::with_model().await;
    for (query, wanted) in [
        ("Will it rain in Oslo tomorrow?", "get_forecast"),
        ("给房东发封邮件", "send_mail"),
        ("I need a rail ticket to Nanjing", "book_train"),
    ] {
        assert_eq!(first_sent(&scratch, query).as_deref(), Some(wanted), "{query}");
    }
}

#[tokio::test]
async fn greetings_and_thanks_load_nothing() {
    for scratch in Scratch::both().await {
        for query in
            ["hi", "Good morning!", "thanks, that helps", "ok", "你好", "谢谢你！", "👍", ""]
        {
            let ranking = route(&scratch, query);
            assert_eq!((ranking.relevant, ranking.sure), (0, None), "{query}");
        }
    }
}

#[tokio::test]
async fn the_router_is_sure_only_of_a_plain_request() {
    for scratch in Scratch::both().await {
        for query in ["Help me pack my suitcase", "出差要带什么行李？"] {
            assert_eq!(sure(&scratch, query).as_deref(), Some("packing-list"), "{query}");
        }
        assert_eq!(sure(&scratch, "Plan my day").as_deref(), Some("plan-the-day"));
        for query in [
            "What do I have to do today?",
            "Add a task: buy a suitcase",
            "Who was the first person in space?",
            "I had a lovely day",
            "讲个笑话",
        ] {
            assert_eq!(sure(&scratch, query), None, "{query}");
        }
    }
}

#[tokio::test]
async fn a_lone_skill_is_not_sure_of_everything() {
    for scratch in Scratch::both().await {
        let lone = &catalog()[5..6];
        for query in ["Explain photosynthesis", "Take a note", "写一封辞职信"] {
            assert_eq!(
                Ranker::new(lone.to_vec()).rank(&scratch.store, query).unwrap().sure,
                None,
                "{query}"
            );
        }
        assert_eq!(
            Ranker::new(Vec::new()).rank(&scratch.store, "Pack my suitcase").unwrap(),
            Ranking::default()
        );
    }
}

#[tokio::test]
async fn a_changed_catalogue_embeds_only_what_changed() {
    let scratch = Scratch::with_model().await;
    let query = "Who owes me money?";
    route(&scratch, query);
    let before = scratch.store.embedder.embedded();

    let mut changed = catalog();
    changed.reverse();
    changed[0].triggers.insert(0, "who owes me money".into());
    assert_eq!(Ranker::new(changed).rank(&scratch.store, query).unwrap().candidates[0].0, 0);
    assert_eq!(scratch.store.embedder.embedded(), before + 1);
}
