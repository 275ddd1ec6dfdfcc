use super::Scratch;

const CITY: &str = "my city is Hangzhou";
const FEW: [&str; 4] = [CITY, "I am allergic to shellfish", "我儿子在学小提琴", "I cycle to work"];
const UNRELATED: [&str; 6] = [
    "Add a task to renew the insurance",
    "Explain what a hash table is",
    "thanks!",
    "tell me a joke",
    "帮我写一首关于秋天的诗",
    "明天下午三点提醒我交报告",
];

#[tokio::test]
async fn a_memory_is_found_by_what_the_turn_needs() {
    let scratch = Scratch::with_model().await;
    for memories in [&FEW[..1], &FEW] {
        scratch.remember(memories);
        assert_eq!(scratch.relevant("what's the weather? city name"), [CITY]);
        assert_eq!(scratch.relevant("今天天气怎么样？ 城市名称"), [CITY]);
    }
}

#[tokio::test]
async fn recall_crosses_languages() {
    let scratch = Scratch::with_model().await;
    scratch.remember(&FEW);
    assert_eq!(scratch.relevant("我对什么过敏？"), [FEW[1]]);
    assert_eq!(scratch.relevant("Which instrument is my son learning?"), [FEW[2]]);
}

#[tokio::test]
async fn an_unrelated_message_gets_no_memory() {
    for scratch in Scratch::both().await {
        for memories in [&FEW[..1], &FEW] {
            scratch.remember(memories);
            for message in UNRELATED {
                assert_eq!(scratch.relevant(message), [""; 0], "{message}");
            }
        }
    }
}

#[test]
fn keywords_serve_until_the_model_is_there() {
    let scratch = Scratch::without_model();
    for memories in [&FEW[..1], &FEW] {
        scratch.remember(memories);
        assert_eq!(scratch.relevant("what's the weather? city name"), [CITY]);
    }
    assert_eq!(scratch.relevant("小提琴课几点？"), [FEW[2]]);
    assert_eq!(scratch.search("cycling")[0].similarity, None);
    assert_eq!(scratch.store.index().embed_pending(usize::MAX).unwrap(), FEW.len());
}
