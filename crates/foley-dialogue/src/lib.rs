#![doc = include_str!("../README.md")]

mod choice;
mod dialogue;
mod said;
mod speech;
mod text;
mod turns;

pub use dialogue::Dialogue;
pub use said::Said;
pub use speech::{LineEnd, SpeechEnd};
pub use text::{caption_parts, reading_time};
