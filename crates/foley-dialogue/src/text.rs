//! The text of captions.

use foley_core::Seconds;

/// The pace that subtitles for adults are usually held to.
const LETTERS_A_SECOND: f64 = 17.0;
/// From here on Unicode has Chinese, Japanese and Korean, where one sign is a syllable or a word.
const FIRST_WIDE: char = '\u{2e80}';

/// The parts of a line's text that are shown one after another.
pub fn caption_parts(text: &str) -> impl Iterator<Item = &str> {
    text.split('|').map(str::trim).filter(|part| !part.is_empty())
}

/// How long it takes to notice `text` and read it, in whole tenths of a second. It is at least a second.
pub fn reading_time(text: &str) -> Seconds {
    let letters: usize = text.chars().map(|sign| if sign >= FIRST_WIDE { 3 } else { 1 }).sum();
    let seconds = (0.5 + letters as f64 / LETTERS_A_SECOND).clamp(1.0, 600.0);
    Seconds((seconds * 10.0).ceil() / 10.0)
}
