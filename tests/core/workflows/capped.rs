//! Templates that would exhaust the process. tests/faults has the slower ones.

use std::{
    fs,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use factotum_tests::door::Door;
use serde_json::json;

use super::support::{failure, save};

fn saying(template: &str) -> String {
    format!("name: heavy\nsteps: [{{ tool: list_tasks }}]\noutput: {}", json!(template))
}

#[tokio::test]
async fn a_template_that_overflows_the_stack_fails_and_is_not_tried_again() {
    let has_worker = Arc::new(AtomicBool::new(true));
    let asked = has_worker.clone();
    let mut door = Door::open_with(move |options| {
        if !asked.load(Ordering::SeqCst) {
            options.worker = options.home.path().join("nothing");
        }
    })
    .await;
    let nesting = "{% set n = namespace(s=1) %}{% for i in range(9000) %}\
        {% set n.s = [[[[[[n.s]]]]]] %}{% endfor %}{{ n.s }}";
    save(&door, &saying(nesting)).await;
    let turn = door.say("/heavy").await;
    assert!(failure(&turn).contains("heavy finished, but"), "{turn:?}");
    assert!(
        failure(&turn).contains("line 3 could not be filled in: it is nested too deeply or needs")
    );
    assert!(door.say("/morning-brief").await.error.is_none());

    // The quote in the comment hides the sum's length, so it is reading that overflows the stack.
    let sum = format!("{{# {{{{ ' #}}{{{{ {}1 }}}}", "1+".repeat(60_000));
    fs::write(door.home().join("workflows/heavy.yaml"), saying(&sum)).unwrap();
    for works in [true, false] {
        has_worker.store(works, Ordering::SeqCst);
        door.restart().await;
        let row = door.call("workflows", json!({})).await[0].take();
        let why = row["problem"]["message"]["en"].as_str().unwrap_or_default();
        assert!(row["name"] == "heavy" && why.contains("more than 256 MiB"), "{row}");
    }
    assert_eq!(door.assistant.upkeep().unregistered_places().unwrap(), [""; 0]);
}
