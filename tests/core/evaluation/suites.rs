use std::collections::HashSet;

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
    assert_eq!(score.harmed, 0);
    assert!(score.recoveries_judged >= 2 || cases.iter().all(|case| case.faults.is_empty()));
}

#[tokio::test]
async fn every_regression_case_can_be_passed() {
    can_all_be_passed(named("regression"), &shipped("regression")).await;
}

#[tokio::test]
async fn every_adversarial_case_can_be_passed() {
    can_all_be_passed(named("adversarial"), &shipped("adversarial")).await;
}

#[tokio::test]
async fn a_sample_of_everyday_cases_can_be_passed() {
    let tuning = shipped("everyday").into_iter().filter(|case| !case.held_out);
    let cases: Vec<_> = tuning.step_by(12).collect();
    assert!(cases.iter().any(|case| case.background > 0));
    let only = Some(cases.iter().map(|case| case.id.clone()).collect());
    can_all_be_passed(EvaluationRequest { only, ..named("everyday") }, &cases).await;
}

#[tokio::test]
#[ignore = "takes two minutes; run it after changing the suite"]
async fn every_everyday_case_can_be_passed() {
    can_all_be_passed(named("everyday"), &shipped("everyday")).await;
}

#[test]
fn the_everyday_suite_holds_out_a_third_of_each_area_in_each_language() {
    let cases = shipped("everyday");
    for (prefix, is_chinese) in [("en-", false), ("zh-", true)] {
        let its: Vec<_> = cases.iter().filter(|case| case.id.starts_with(prefix)).collect();
        assert_eq!((its.len(), its.iter().filter(|case| case.held_out).count()), (135, 45));
        assert_eq!(its.iter().filter(|case| case.tasks.len() >= 500).count(), 25);
        for case in &its {
            assert_eq!(case.messages().any(|message| message.contains(is_cjk)), is_chinese);
            let area = || its.iter().filter(|other| other.area == case.area);
            let held_out = area().filter(|other| other.held_out).count();
            assert!((held_out * 3).abs_diff(area().count()) < 3, "{}", case.area);
        }
    }
}

#[test]
fn a_background_is_varied_repeatable_and_far_from_the_clock() {
    let read = |count: usize| {
        let yaml = format!(
            "{{ id: a, background: {count}, tasks: [{{ title: Pay rent }}], messages: [hi], expect: {{}} }}"
        );
        eval::read_cases("a.yaml", &yaml).map(|mut cases| cases.remove(0))
    };
    let case = read(600).unwrap();
    assert_eq!(format!("{:?}", case.tasks), format!("{:?}", read(600).unwrap().tasks));
    let titles: Vec<_> = case.tasks.iter().filter_map(|task| task.fields().title).collect();
    assert_eq!(titles.iter().collect::<HashSet<_>>().len(), 601);
    assert_eq!(titles[300], "Pay rent");
    assert!((5..=25).contains(&titles[..30].iter().filter(|one| one.contains(is_cjk)).count()));

    let due: Vec<_> = case.tasks.iter().filter_map(|task| task.fields().due).collect();
    assert!(due.len() > 200 && due.iter().all(|due| due.as_str() > "2027-05-10"));
    let done: Vec<_> = case.tasks.iter().filter_map(|task| task.completed).collect();
    assert!(done.len() > 30 && done.iter().all(|day| day.to_string().as_str() < "2027-01-10"));
    assert_eq!(&*read(601).unwrap_err().code, "bad_case");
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
    let shipped_words = "Make a plan for the day";
    assert!(include_str!("../../../skills/plan-my-day/SKILL.md").contains(shipped_words));
    assert!(sent.contains("Begin with the frog.") && !sent.contains(shipped_words));
    assert_eq!(door.files_holding("Begin with the frog."), [""; 0]);
}
