//! No task is changed that the user did not mean.

use std::sync::Arc;

use agent::{Answer, Connection, Models};
use assistant::ModelChoice;
use async_trait::async_trait;
use base::Result;
use factotum_tests::{door::Door, provider::Script, wait::eventually};
use llm::{Completion, Delta, Model, Reply, Request, Tally, Window};
use serde_json::{Value, json};
use store::{ChatId, TurnId, TurnState};

use super::{asked, changed, follow_up, give, open, open_titles, order, task};

#[tokio::test]
async fn where_several_match_the_user_picks_one_or_none() {
    let door = open(&["Call the bank friday", "Call the vet"]).await;
    let (turn, words) = asked(&door, "delete the call", "delete the call", Answer::Deny).await;
    assert_eq!(words[0], "Which task do you want to delete?");
    assert!(changed(&turn).is_empty() && turn.reply().contains("[Call the vet]"));

    let choice =
        words.iter().position(|label| label == "Call the bank (Fri\u{a0}2027-03-12)").unwrap() - 1;
    let (turn, _) =
        asked(&door, "delete the call", "delete the call", Answer::Pick { choice }).await;
    assert_eq!(changed(&turn), ["Call the bank"]);
}

#[tokio::test]
async fn a_task_that_is_only_like_the_one_named_is_offered_and_not_changed() {
    let door = open(&["Call Mum", "Pay the gas bill", "Read plan A", "给妈妈打电话"]).await;
    for (message, commands) in [
        ("I called Dad", "done called Dad"),
        ("paid the water bill", "done paid the water bill"),
        ("I read plan D", "done read plan D"),
        ("给爸爸打过电话了", "done 给爸爸打过电话"),
    ] {
        let (turn, words) = asked(&door, message, commands, Answer::Deny).await;
        assert!(changed(&turn).is_empty() && words.len() == 2, "{message}: {words:?}");
    }
}

#[tokio::test]
async fn words_that_point_at_nothing_change_nothing() {
    let door = open(&["Soap", "Tea"]).await;
    for (message, commands) in [
        ("delete it", "delete it"),
        ("delete the last one", "delete the last one"),
        ("delete the task", "delete"),
        ("delete all my alarms", "delete all my alarms"),
        ("delete my camping list", "delete my camping list"),
        ("the dentist is done", "done dentist"),
    ] {
        let turn = order(&door, message, commands).await;
        assert!(changed(&turn).is_empty() && !turn.reply().is_empty(), "{message}");
    }
}

#[tokio::test]
async fn it_does_not_reach_back_past_a_request_that_found_nothing() {
    let door = open(&[]).await;
    let first = order(&door, "buy soap", "add buy soap").await;
    door.script([Script::text("delete the dentist")]);
    let second = door.send(Some(first.chat), "delete the dentist");
    give(&door, Answer::Deny).await;
    door.finish(second.id).await;
    assert!(changed(&follow_up(&door, &first, "just delete it", "delete it").await).is_empty());
}

#[tokio::test]
async fn deleting_more_than_a_few_asks_first() {
    let door = open(&["A1 #Old", "A2 #Old", "A3 #Old", "A4 #Old", "Keep"]).await;
    let (message, commands) = ("empty the Old list", "delete the Old list");
    let (turn, words) = asked(&door, message, commands, Answer::Deny).await;
    assert!(changed(&turn).is_empty() && words[0].ends_with("and one other task?"), "{words:?}");
    asked(&door, message, commands, Answer::Pick { choice: 0 }).await;
    assert_eq!(open_titles(&door).await, ["Keep"]);
}

/// A model that gives probabilities. It writes `commands`, with a rival verb close behind if there is
/// one, and says yes to each title with the chance that is given for it.
#[derive(Clone)]
struct Weighing {
    commands: &'static str,
    rival: Option<&'static str>,
    chances: &'static [(&'static str, f32)],
}

#[async_trait]
impl Model for Weighing {
    fn name(&self) -> &str {
        "weighing"
    }

    fn id(&self) -> String {
        "here/weighing".to_owned()
    }

    async fn is_local(&self) -> bool {
        true
    }

    async fn window(&self) -> Window {
        Window::Told(8_192)
    }

    fn body(&self, _: &Request) -> Value {
        json!({})
    }

    async fn complete(
        &self,
        request: &Request,
        _: &mut (dyn FnMut(Delta) + Send),
        _: &mut Tally,
    ) -> Result<Completion> {
        let last = format!("{:?}", request.messages.last());
        let verb = self.commands.split(' ').next().expect("a verb");
        let yes =
            self.chances.iter().find(|(title, _)| last.contains(title)).map_or(0.0, |it| it.1);
        let (text, openings) = match self.rival {
            _ if last.contains("same task?") => ("yes", vec![("yes", yes), ("no", 1.0 - yes)]),
            _ if !last.contains("Remind") && last.contains("the bill") => {
                ("done the bill", vec![("done", 1.0)])
            }
            Some(rival) => (self.commands, vec![(verb, 0.5), (rival, 0.45)]),
            None => (self.commands, vec![(verb, 1.0)]),
        };
        let openings =
            openings.into_iter().map(|(word, chance)| (word.to_owned(), chance)).collect();
        let reply = Reply { text: text.to_owned(), ..Reply::default() };
        Ok(Completion { reply, usage: None, cut_short: false, openings })
    }
}

#[async_trait]
impl Models for Weighing {
    async fn connect(&self, _: Option<ModelChoice>, _: Option<&str>) -> Result<Connection> {
        Ok(Connection::new(self.clone(), None).await.asked_as(Some(true)))
    }
}

fn send(door: &Door, model: Weighing, message: &str) -> TurnId {
    let chats = door.assistant.chats();
    let chat = chats.start_private_chat(None).expect("a chat").id;
    chats.send_to(Arc::new(model), chat, message).expect("the turn to start")
}

#[tokio::test]
async fn a_command_that_the_model_was_unsure_of_is_asked_about() {
    let door = open(&["Soap"]).await;
    let model = Weighing { commands: "delete soap", rival: Some("done"), chances: &[] };
    let turn = send(&door, model, "soap is off");
    assert_eq!(give(&door, Answer::Deny).await, ["Do you want to delete “Soap”?", "Yes"]);
    assert!(changed(&door.finish(turn).await).is_empty());
}

#[tokio::test]
async fn a_loose_name_is_taken_only_where_the_words_and_the_model_agree() {
    let door =
        open(&["Arrange the boiler service", "Call Patricia", "Team retro", "Pay the water bill"])
            .await;
    let model = |commands, chances| Weighing { commands, rival: None, chances };
    for (message, model, offered) in [
        (
            "call Patrick is done",
            model("done call Patrick", &[("Patricia", 0.99)]),
            "Call Patricia",
        ),
        ("gas bill is done", model("done gas bill", &[("water", 0.99)]), "Pay the water bill"),
        ("standup is done", model("done standup", &[("retro", 0.99)]), "Team retro"),
        (
            "boiler guy is done",
            model("done boiler guy", &[("service", 0.85)]),
            "Arrange the boiler service",
        ),
    ] {
        let turn = send(&door, model, message);
        assert_eq!(give(&door, Answer::Deny).await[1..], [offered]);
        assert!(changed(&door.finish(turn).await).is_empty());
    }
    let turn = send(&door, model("done boiler guy", &[("service", 0.99)]), "boiler guy is done");
    assert_eq!(changed(&door.finish(turn).await), ["Arrange the boiler service"]);
}

#[tokio::test]
async fn a_model_that_copies_too_little_does_not_widen_the_change() {
    let door = open(&["Post today", "Later friday", "Haircut", "Buy hair dye"]).await;
    let turn = order(&door, "shift all of todays tasks to sunday", "move all | when sunday").await;
    assert_eq!(changed(&turn), ["Post"]);
    let (_, words) =
        asked(&door, "cancel my hair appointment", "delete hair appointment", Answer::Deny).await;
    assert_eq!(words.len(), 3, "{words:?}");
}

#[tokio::test]
async fn a_change_by_id_in_the_tool_loop_is_shown_by_title_first() {
    let door = open(&["Soap"]).await;
    let call = json!({ "ids": [task(&door, "Soap").await["id"]], "delete": true });
    door.script([
        Script::text("Let me see."),
        Script::call("update_task", call),
        Script::text("Ok"),
    ]);
    let turn = door.send(None, "tidy things up");
    assert_eq!(give(&door, Answer::Deny).await[0], "Do you want to delete “Soap”?");
    assert!(changed(&door.finish(turn.id).await).is_empty());
}

#[tokio::test]
async fn a_request_that_may_mean_less_than_it_seems_to_is_asked_about() {
    let tasks = ["Call Mum", "给妈妈打电话", "Yoga every day", "Vet tomorrow", "Bank tomorrow p1"];
    let door = open(&tasks).await;
    for (message, commands) in [
        ("I called Mum's doctor", "done called Mum"),
        ("给妈妈的医生打过电话了", "done:给妈妈打电话"),
        ("skip yoga today", "delete yoga"),
        ("cancel tomorrow's reminder, I'm out all day", "delete tomorrow's reminder"),
        ("明天的提醒删掉吧，我一整天都不在", "delete:明天的提醒"),
        ("delete everything that is not urgent", "delete everything that is not urgent"),
    ] {
        let (turn, _) = asked(&door, message, commands, Answer::Deny).await;
        assert!(changed(&turn).is_empty(), "{message}");
    }
    let turn = order(&door, "I did everything except the vet", "done vet").await;
    assert!(changed(&turn).is_empty() && turn.reply().contains("leave out"));

    order(&door, "did my yoga", "done yoga").await;
    assert!(changed(&asked(&door, "did my yoga", "done yoga", Answer::Deny).await.0).is_empty());
}

#[tokio::test]
async fn words_that_narrow_a_sweep_are_obeyed() {
    for (message, commands, expected) in [
        ("delete all completed tasks", "delete all", "Old"),
        ("把已完成的任务都删掉", "delete:已完成的任务都", "Old"),
        ("明天下午的安排都取消", "delete:明天下午的安排都", "Haircut"),
        ("delete everything after tomorrow", "delete everything after tomorrow", "Dinner"),
    ] {
        let door =
            open(&["Old", "Dentist tomorrow 9am", "Haircut tomorrow 3pm", "Dinner friday"]).await;
        order(&door, "old is done", "done old").await;
        assert_eq!(changed(&order(&door, message, commands).await), [expected], "{message}");
    }
}

#[tokio::test]
async fn a_follow_up_stays_with_what_was_just_spoken_of() {
    let door = open(&["Milk #Shopping", "Dinner friday 7pm"]).await;
    let first = order(&door, "add tea to my shopping list", "add tea | list shopping").await;
    let turn =
        follow_up(&door, &first, "take it off the shopping list", "delete shopping list").await;
    assert_eq!(changed(&turn), ["Tea"]);

    follow_up(&door, &first, "move dinner to 8", "move dinner | when 8").await;
    assert_eq!(task(&door, "Dinner").await["due"], "2027-03-12T20:00");
    let turn = follow_up(&door, &first, "delete the first one", "delete the first one").await;
    assert!(changed(&turn).is_empty());

    door.script([Script::text("undo")]);
    let undoing = door.send(Some(first.chat), "undo that");
    give(&door, Answer::Deny).await;
    door.finish(undoing.id).await;
    assert_eq!(task(&door, "Dinner").await["due"], "2027-03-12T20:00");
}

#[tokio::test]
async fn a_reminder_to_cancel_something_cannot_delete_it() {
    let door = open(&["Gym"]).await;
    door.script([Script::text("delete gym"), Script::text("Ok")]);
    assert!(changed(&door.say("remind me to cancel the gym").await).is_empty());
    assert_eq!(changed(&order(&door, "cancel the gym", "delete gym").await), ["Gym"]);
}

#[tokio::test]
async fn a_clause_that_was_passed_over_is_read_again_unless_it_denies() {
    for (opening, status) in [("Paid the bill.", "done"), ("I haven't paid the bill.", "open")] {
        let door = open(&["Pay the bill"]).await;
        let model = Weighing { commands: "add read the meter", rival: None, chances: &[] };
        door.finish(send(&door, model, &format!("{opening} Remind me to read the meter."))).await;
        assert_eq!(task(&door, "Pay the bill").await["status"], status);
        assert_eq!(task(&door, "Read the meter").await["status"], "open");
    }
}

/// The titles that a turn changes if every question is answered with no.
async fn changed_unasked(door: &Door, chat: ChatId, message: &str, commands: &str) -> Vec<String> {
    door.script([Script::text(commands)]);
    let (chats, id) = (door.assistant.chats(), door.send(Some(chat), message).id);
    let turn = eventually("the turn to end", async || {
        for question in chats.questions().ok()? {
            chats.answer(question.id, Answer::Deny).ok();
        }
        chats.turn(id).ok().filter(|turn| turn.state != TurnState::Running)
    })
    .await;
    changed(&turn).into_iter().map(String::from).collect()
}

#[tokio::test]
async fn a_word_in_passing_changes_no_listed_task() {
    for (message, commands, expected) in [
        ("delete that one, not the tax", "delete that one", &[][..]),
        ("I called Dad, tick it off", "done it", &[]),
        ("not all of them, just cancel one", "delete cancel", &[]),
        ("cancel the dentist but not the bill", "delete the dentist", &[]),
        (
            "delete today's tasks but keep the dentist",
            "delete today's tasks",
            &["Call Mum", "Pay tax"],
        ),
        ("push the tax to friday", "move | when friday", &["Pay tax"]),
    ] {
        let door = open(&[
            "Call Mum today",
            "Pay tax today",
            "Dentist checkup today",
            "Dentist bill today",
        ])
        .await;
        let chat = order(&door, "what's on today", "show today").await.chat;
        assert_eq!(changed_unasked(&door, chat, message, commands).await, expected, "{message}");
    }
}

#[tokio::test]
async fn an_event_is_not_taken_for_the_task_that_prepares_for_it() {
    let door = open(&["Book dentist appointment", "Pay rent 2027-03-01"]).await;
    order(&door, "dentist appointment tuesday", "add dentist appointment | when tuesday").await;
    order(&door, "pay rent on april 1", "add pay rent | when on april 1").await;
    assert_eq!(door.every_task().await.len(), 4);
}
