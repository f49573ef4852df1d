#![doc = include_str!("../README.md")]

#[doc(hidden)]
pub mod internal;
pub mod limits;

mod document;
mod print;
mod problem;
mod text;
mod tree;

pub use document::{Document, Parsed};
pub use problem::{Problem, Problems, Severity};
pub use tree::Json;
