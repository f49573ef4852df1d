#![doc = include_str!("../README.md")]

#[doc(hidden)]
pub mod internal;

mod convert;
mod formats;
mod generate;
mod reference;
mod schema;

pub use convert::{convert_sounds, for_platform};
pub use schema::schemas;
