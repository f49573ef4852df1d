#![doc = include_str!("../README.md")]
// The whole crate is the boundary with C.
#![allow(unsafe_code)]

mod boundary;
mod content;
mod dialogue;
mod engine;
mod instances;
mod live;
mod mixer;
mod music;
mod notices;
mod open;
mod output;
mod renderer;
mod result;
mod rigs;
mod space;
mod submitter;
mod table;
mod things;
/// cbindgen:ignore
#[cfg(target_family = "wasm")]
mod web;
mod world;
