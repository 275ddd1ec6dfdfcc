//! Requests with a grammar, and the saved state of their prefix.

use std::fs;

use llm::Shape;

use super::{Bench, command, question};

const MESSAGE: &str = "remind me to buy bread";
const COMMAND: &str = "add buy bread";

#[tokio::test]
async fn the_reply_copies_the_message_and_tells_how_else_it_might_have_begun() {
    let answer = Bench::new().await.ask(&command(MESSAGE)).await;
    assert_eq!((&*answer.reply.text, answer.cut_short), (COMMAND, false));
    assert_eq!(answer.openings[0].0, "add");
    assert!(answer.openings.iter().any(|(text, _)| text == "done"));
    assert!(answer.openings.is_sorted_by(|better, worse| better.1 >= worse.1));
    let total: f32 = answer.openings.iter().map(|(_, share)| share).sum();
    assert!((0.9..1.001).contains(&total), "{total}");
}

#[tokio::test]
async fn the_grammar_holds_against_what_the_model_would_write_and_the_limit_against_both() {
    let bench = Bench::new().await;
    let mut request = command(MESSAGE);
    let grammar = r#"reply ::= "交房租 | 明早九点\nadd 🦀""#.to_owned();
    request.shape = Some(Shape { grammar: grammar.clone(), most_tokens: 60 });
    assert_eq!(bench.ask(&request).await.reply.text, "交房租 | 明早九点\nadd 🦀");

    request.shape = Some(Shape { grammar, most_tokens: 3 });
    let answer = bench.ask(&request).await;
    assert_eq!((answer.cut_short, answer.usage.unwrap().output), (true, 3));
}

#[tokio::test]
async fn a_new_worker_restores_the_prefix_and_answers_alike() {
    let bench = Bench::new().await;
    let first = bench.ask(&command(MESSAGE)).await;
    bench.engine.unload();
    let second = bench.ask(&command(MESSAGE)).await;
    assert_eq!(first.usage.unwrap().cached, 0);
    assert!(second.usage.unwrap().cached > 40);
    assert_eq!((first.reply, first.openings), (second.reply, second.openings));

    bench.engine.forget_states(&bench.file);
    assert!(bench.states().is_empty());
}

#[tokio::test]
async fn what_is_on_the_disk_does_not_depend_on_what_the_user_said() {
    let (one, other) = (Bench::new().await, Bench::new().await);
    one.ask(&command(MESSAGE)).await;
    other.ask(&question("My password is hunter2. Say OK.")).await;
    other.ask(&command("I finished my secret plan")).await;
    other.ask(&command("remind me to see the doctor")).await;
    let stored = |bench: &Bench| {
        let files = super::files_in(bench.models.path());
        files.iter().map(|file| fs::read(file).unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(one.states().len(), 1);
    assert!(stored(&one) == stored(&other));
}

#[tokio::test]
async fn a_damaged_state_is_made_anew() {
    let bench = Bench::new().await;
    bench.ask(&command(MESSAGE)).await;
    let state = bench.states().remove(0);
    let whole = fs::read(&state).unwrap();
    let mut flipped = whole.clone();
    flipped[whole.len() / 2] ^= 0x40;
    for damaged in [&flipped[..], &whole[..whole.len() / 2], &[]] {
        bench.engine.unload();
        fs::write(&state, damaged).unwrap();
        let answer = bench.ask(&command(MESSAGE)).await;
        assert_eq!((&*answer.reply.text, answer.usage.unwrap().cached), (COMMAND, 0));
        assert!(fs::read(&state).unwrap() == whole);
    }
}

#[tokio::test]
async fn two_prefixes_take_turns_while_stale_ones_are_pruned() {
    let bench = Bench::new().await;
    let with_rules = |rules: &str| llm::Request { system: rules.into(), ..command(MESSAGE) };
    for changing in ["First.", "Second.", "Third.", "Fourth."] {
        bench.ask(&with_rules(changing)).await;
        let kept = bench.ask(&with_rules("Always the same.")).await;
        assert_eq!(kept.usage.unwrap().cached > 40, changing != "First.");
    }
    assert_eq!(bench.states().len(), 3);
}
