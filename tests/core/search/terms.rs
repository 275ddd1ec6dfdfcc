use search::{spell_out, terms};

use super::Scratch;

#[test]
fn english_is_stemmed_without_its_small_words() {
    assert_eq!(terms("She's been RUNNING to the cafés"), ["run", "cafe"]);
}

#[test]
fn names_give_their_parts_and_their_whole() {
    assert_eq!(terms("list_issues GitHub PDFs"), ["list", "issu", "git", "hub", "github", "pdfs"]);
    assert_eq!(spell_out("getHTTPStatus_v2--查询"), "get HTTP Status v2 查询");
}

#[test]
fn chinese_gives_characters_and_pairs() {
    assert_eq!(terms("我的Ｑ３发票，财务"), ["q3", "发", "票", "发票", "财", "务", "财务"]);
}

#[test]
fn short_chinese_words_are_found_without_the_model() {
    let scratch = Scratch::without_model();
    scratch.remember(&["周五前把Q3发票交给财务", "周末去爬山"]);
    for query in ["发票", "票", "Q3", "发票 财务"] {
        let keys: Vec<_> = scratch.search(query).into_iter().map(|hit| hit.key).collect();
        assert_eq!(keys, ["周五前把Q3发票交给财务"], "{query}");
    }
}

#[tokio::test]
async fn any_text_can_be_stored_and_searched() {
    let (long, unbroken) = ("word ".repeat(50_000), "长".repeat(50_000));
    let odd =
        ["\"", "a\" OR \"b", "NEAR(x y) AND * ^", "terms:", "\0", "\u{301}", "</s>", "🙂", "ำ"];
    let texts: Vec<_> = odd.into_iter().chain([&*long, &*unbroken, "", "kettle"]).collect();
    for scratch in Scratch::both().await {
        scratch.remember(&texts);
        for text in &texts {
            assert!(scratch.search(text).iter().all(|hit| (0.0..=1.0).contains(&hit.score)));
        }
        assert_eq!(scratch.search("\"kettle\" NOT (")[0].key, "kettle");
    }
}
