use assistant::TurnState;
use factotum_tests::wait::eventually;

use super::*;

async fn three_turns(door: &Door) -> Vec<Turn> {
    door.script(["One.", "Two.", "Three."].map(Script::text));
    let chat = door.say("first").await.chat;
    door.say_in(chat, "second").await;
    door.say_in(chat, "third").await;
    door.assistant.chats().turns(chat).expect("the turns")
}

fn resend(door: &Door, turn: &Turn, text: &str) -> Turn {
    door.assistant
        .chats()
        .resend(turn.id, text.into(), Focus::default(), false)
        .expect("a new turn")
}

async fn stop_midway(door: &Door, turn: &Turn, longer_than: &str) -> String {
    let has_grown = |reply: &String| reply.len() > longer_than.len();
    let streamed =
        async || Some(door.assistant.chats().turn(turn.id).ok()?.reply()).filter(has_grown);
    let so_far = eventually("more words", streamed).await;
    door.assistant.chats().stop(turn.chat).await.expect("the turn to stop");
    so_far
}

#[tokio::test]
async fn the_old_replies_stay_until_the_new_one_has_succeeded() {
    let door = Door::open().await;
    let turns = three_turns(&door).await;
    let chat = turns[0].chat;
    door.script([broken(), Script::text("Better.")]);

    let failed = door.finish(resend(&door, &turns[1], "reworded").id).await;
    assert_eq!(replies(&door, chat), ["One.", "Two.", "Three.", ""]);
    assert_eq!((failed.message.as_str(), failed.replaces), ("reworded", Some(turns[1].id)));

    retry(&door, &failed).await;
    assert_eq!(replies(&door, chat), ["One.", "Better."]);
    for request in &door.model.requests()[3..] {
        let request = request["messages"].to_string();
        assert!(
            request.contains("One.") && !request.contains("Two.") && !request.contains("third")
        );
    }
    assert!(door.assistant.inspector().search_chats("third".into()).unwrap().is_empty());
}

#[tokio::test]
async fn stopping_a_regeneration_brings_the_old_replies_back_for_good() {
    let door = Door::open().await;
    let turns = three_turns(&door).await;
    let chat = turns[0].chat;
    door.script([Script::text("A much longer answer").held().0, Script::text("Four.")]);
    let attempt = resend(&door, &turns[0], "first");
    assert_eq!(door.assistant.chats().turns(chat).unwrap().len(), 1);

    let partial = stop_midway(&door, &attempt, "").await;
    door.say_in(chat, "fourth").await;

    assert_eq!(replies(&door, chat), ["One.", "Two.", "Three.", &partial, "Four."]);
    assert!(door.last_request().to_string().contains("Three."));
}

#[tokio::test]
async fn regenerating_a_failed_regeneration_replaces_the_same_turns() {
    let door = Door::open().await;
    let turns = three_turns(&door).await;
    door.script([broken(), Script::text("Better.")]);
    let failed = door.finish(resend(&door, &turns[1], "second").id).await;
    door.finish(resend(&door, &failed, "second").id).await;
    assert_eq!(replies(&door, failed.chat), ["One.", "Better."]);
}

#[tokio::test]
async fn continue_goes_on_from_the_partial_reply_even_after_a_failure() {
    let door = Door::open().await;
    let held = |text| Script::text(text).held().0;
    door.script([held("The first stop is Oslo"), held("and then we go on by train"), broken()]);
    let turn = door.send(None, "Plan the trip");
    let start = stop_midway(&door, &turn, "").await;
    door.assistant.chats().retry(turn.id, Focus::default()).unwrap();
    let longer = stop_midway(&door, &turn, &start).await;
    assert!(longer.starts_with(&start));
    assert_eq!(retry(&door, &turn).await.reply(), longer);

    door.script([Script::text(" to Bergen."), done()]);
    let finished = retry(&door, &turn).await;

    assert_eq!(
        (finished.state, finished.reply()),
        (TurnState::Done, format!("{longer} to Bergen."))
    );
    assert_eq!(door.last_request()["messages"][2]["content"].as_str().unwrap().trim(), longer);
    assert!(door.last_message().contains("Continue"));
    door.say_in(turn.chat, "Thanks").await;
    assert_eq!(door.last_request()["messages"].as_array().unwrap().len(), 4);
    assert_eq!(door.model.refusals(), [""; 0]);
}

#[tokio::test]
async fn a_reply_at_the_length_limit_is_continued_and_not_doubled() {
    for (rest, whole) in
        [("Then wait.", "Boil it. Then wait."), ("Boil it. Stir.", "Boil it. Stir.")]
    {
        let door = Door::open().await;
        door.script([Script::text("Boil it.").with_finish_reason("length"), Script::text(rest)]);
        let turn = door.say("How?").await;
        assert_eq!(retry(&door, &turn).await.reply(), whole);
    }
}

#[tokio::test]
async fn a_regeneration_whose_process_died_gives_the_old_replies_back() {
    let door = Door::open().await;
    let turns = three_turns(&door).await;
    let (held, gate) = Script::text("Never finished").held();
    door.script([held]);
    resend(&door, &turns[1], "second");
    gate.reached().await;

    // A copy has the running turn, and nobody who holds its chat.
    let copy = base::Home::at(door.scratch("copy")).unwrap();
    let live = rusqlite::Connection::open(door.home().join("factotum.db")).unwrap();
    live.execute("VACUUM INTO ?", [copy.path().join("factotum.db").to_str()]).unwrap();
    let after = Door::open_with(move |options| options.home = copy.clone()).await;

    assert_eq!(replies(&after, turns[0].chat), ["One.", "Two.", "Three.", ""]);
}
