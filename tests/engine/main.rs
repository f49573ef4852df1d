//! End-to-end tests: each renders through the public engine, and asserts on what is heard.

mod bad_input;
mod banks;
mod binders;
mod buses;
mod clicks;
mod containers;
mod determinism;
mod device;
mod effects;
mod emitters;
mod faults;
mod formats;
mod fuzz;
mod games;
mod instances;
mod levels;
mod limits;
mod manual;
mod memory;
mod music;
mod packs;
mod parameters;
mod queues;
mod real_time;
mod recordings;
mod released;
mod reloads;
mod rigs;
mod seams;
mod sets;
mod snapshots;
mod space;
mod speakers;
mod storms;
mod streams;
mod travel;
mod triggers;

#[global_allocator]
static ALLOCATOR: foley_tests::allocator::Counting = foley_tests::allocator::Counting;

/// Seeded, so that a failure can be repeated.
fn property_config(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}

#[track_caller]
fn assert_near(found: impl Into<f64>, expected: f64, tolerance: f64) {
    let found = found.into();
    assert!(
        (found - expected).abs() <= tolerance,
        "{found} is not within {tolerance} of {expected}"
    );
}
