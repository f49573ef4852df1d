//! Instruments for tests and the benchmark: signals to play, and ways to measure what comes out.

#[allow(unsafe_code)]
pub mod allocator;
pub mod digests;
pub mod head;
#[cfg(doctest)]
mod manual;
pub mod measure;
pub mod mutate;
pub mod patrol;
pub mod programs;
pub mod pulse;
pub mod race;
pub mod signal;
pub mod soak;
pub mod studio;
