//! Seeded random use of the real core, held after each step against a model of what it may do.
//!
//! `RANDOM_USE_SEEDS=500` tries more seeds than the usual few.

mod lists;
mod model;
mod user;

use factotum_tests::door::Door;

use self::{model::Model, user::User};

const STEPS: usize = 50;

#[tokio::test]
async fn counts_receipts_and_undo_tell_the_truth_whatever_is_done() {
    let seeds = std::env::var("RANDOM_USE_SEEDS").map_or(4, |seeds| seeds.parse().unwrap());
    let mut changes = 0;
    for seed in 0..seeds {
        let mut user = User::new(Door::open().await, seed);
        let mut model = Model::default();
        for number in 0..STEPS {
            let step = user.act(&model).await;
            // This is shown when the test fails.
            println!("seed {seed}, step {number}: {}", step.description);
            changes += model.follow(&user.door, step).await;
            lists::check(&user.door).await;
        }
    }
    assert!(changes > seeds as usize * STEPS / 2, "only {changes} changes were made");
}
