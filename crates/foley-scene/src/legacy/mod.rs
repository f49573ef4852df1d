//! The components of older scenes. They load, but play only once they have been converted.

mod components;
mod document;

pub use document::convert;
