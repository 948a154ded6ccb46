//! Learners compared with published answers, closed forms and brute force, and scored on data that they never saw.

mod bayes;
mod decision;
mod games;
mod neural;
mod ngram;
mod player;
mod programs;
mod search;
mod storage;
mod tuning;
mod weakness;

#[track_caller]
fn assert_near(found: f32, expected: f64, tolerance: f64) {
    assert!((f64::from(found) - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}
