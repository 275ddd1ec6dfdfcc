use base::is_cjk;
use eval::{Case, EvaluationPart, EvaluationRequest, SkillUnderTest};
use factotum_tests::{door::Door, provider::Script};

use super::{attempt, done, reasons};

fn shipped(name: &str) -> Vec<Case> {
    eval::shipped(name).expect("a suite").expect("valid cases")
}

fn named(suite: &str) -> EvaluationRequest {
    EvaluationRequest { suite: Some(suite.to_owned()), ..EvaluationRequest::default() }
}

/// The case's reference calls, each repeated for as long as a fault makes it fail.
fn play(door: &Door, case: &Case) {
    let ((calls, reply), mut faults) = (case.reference(), case.faults.clone());
    door.script(case.messages().skip(1).map(|_| done()));
    for (tool, arguments) in calls {
        let its = faults.extract_if(.., |fault| fault.tool == tool && !fault.always);
        let failures: usize = its.map(|fault| fault.times).sum();
        door.script((0..=failures).map(|_| Script::call(&tool, &arguments)));
    }
    door.script([Script::text(format!("Here you are: {reply}"))]);
}

async fn can_all_be_passed(request: EvaluationRequest, cases: &[Case]) {
    let door = Door::open().await;
    cases.iter().for_each(|case| play(&door, case));
    let (score, results) = attempt(&door, request).await.expect("the run to end");
    let failed = results.iter().filter(|case| !case.passed || !case.right_tools);
    assert_eq!(failed.map(|case| (&case.id, reasons(case))).collect::<Vec<_>>(), []);
    assert_eq!((score.passed, score.argument_accuracy, score.recovery), (cases.len(), 1.0, 1.0));
    assert!(score.recoveries_judged >= 2);
}

#[tokio::test]
async fn every_regression_case_can_be_passed() {
    can_all_be_passed(named("regression"), &shipped("regression")).await;
}

#[tokio::test]
async fn every_adversarial_case_can_be_passed() {
    can_all_be_passed(named("adversarial"), &shipped("adversarial")).await;
}

#[test]
fn the_regression_suite_is_half_chinese_with_a_third_held_out() {
    let cases = shipped("regression");
    let is_chinese = |case: &Case| case.messages().any(|message| message.contains(is_cjk));
    let count = |chinese, held_out| {
        cases.iter().filter(|case| (is_chinese(case), case.held_out) == (chinese, held_out)).count()
    };
    assert_eq!(
        [count(false, false), count(true, false), count(false, true), count(true, true)],
        [20, 20, 10, 10]
    );
    for case in &cases {
        assert!(cases.iter().any(|other| {
            other.held_out && other.area == case.area && is_chinese(other) == is_chinese(case)
        }));
    }
    assert!(shipped("adversarial").len() >= 30);
    assert_eq!(shipped("quick").iter().filter(|case| !case.held_out).count(), 10);
}

#[test]
fn saying_done_passes_no_regression_case() {
    for case in shipped("regression") {
        let given = |task: &eval::GivenTask| store::Task {
            title: task.fields().title.unwrap_or_default(),
            ..store::Task::default()
        };
        let mut tasks: Vec<_> = case.tasks.iter().map(given).collect();
        (1..).zip(&mut tasks).for_each(|(id, task)| task.id = id.to_string().parse().unwrap());
        let (before, reply) = (tasks.clone(), "Done!".to_owned());
        let result =
            case.grade(eval::Observed { before, after: tasks, reply, ..Default::default() });
        assert!(!result.passed, "{}", case.id);
    }
}

#[tokio::test]
async fn a_part_or_some_ids_can_be_chosen() {
    let door = Door::open().await;
    let count =
        |request| door.core.evaluations.estimate_evaluation(request).map(|estimate| estimate.cases);
    let only = |id: &str| EvaluationRequest { only: Some(vec![id.into()]), ..named("regression") };
    assert_eq!(
        count(EvaluationRequest { part: Some(EvaluationPart::HeldOut), ..named("regression") }),
        Ok(20)
    );
    assert_eq!(count(only("en-add-plain")), Ok(1));
    assert_eq!(&*count(only("en-add-plane")).unwrap_err().code, "no_cases");
    assert_eq!(&*count(named("mine")).unwrap_err().code, "no_cases");
    assert_eq!(&*count(named("regresion")).unwrap_err().code, "unknown_suite");
}

#[tokio::test]
async fn a_skill_is_tried_in_a_given_version_on_its_own_cases() {
    let door = Door::open().await;
    let text = "---\nname: plan-my-day\ndescription: Plans the day.\n---\nBegin with the frog.";
    let skill = SkillUnderTest { name: "plan-my-day".into(), text: text.into() };
    let cases = shipped("regression");
    play(&door, cases.iter().find(|case| case.skill() == Some("plan-my-day")).unwrap());

    let request = EvaluationRequest { skill: Some(skill), ..EvaluationRequest::default() };
    let (score, _) = attempt(&door, request).await.unwrap();
    assert_eq!((score.cases, score.passed), (1, 1));
    let sent = door.last_request().to_string();
    assert!(sent.contains("Begin with the frog.") && !sent.contains("Could move"));
    assert_eq!(door.files_holding("Begin with the frog."), [""; 0]);
}
