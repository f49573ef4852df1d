//! Splitting names into words.

use unicode_normalization::UnicodeNormalization;

/// The parts of `name` between its separators, as they are written.
pub(super) fn parts(name: &str) -> Vec<String> {
    let composed: String = name.nfc().collect();
    composed
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|part| !part.is_empty())
        .map(str::to_owned)
        .collect()
}

/// Splits at each capital that starts a word, and between letters and digits.
pub(super) fn humps(part: &str) -> Vec<String> {
    let letters: Vec<char> = part.chars().collect();
    let mut words: Vec<String> = Vec::new();
    for (at, letter) in letters.iter().enumerate() {
        let starts = at.checked_sub(1).map(|before| letters[before]).is_none_or(|before| {
            let ends_capitals = before.is_uppercase()
                && letters.get(at + 1).is_some_and(|next| next.is_lowercase());
            before.is_numeric() != letter.is_numeric()
                || (letter.is_uppercase() && (before.is_lowercase() || ends_capitals))
        });
        words.extend(starts.then(String::new));
        words.last_mut().into_iter().for_each(|word| word.extend(letter.to_lowercase()));
    }
    words
}

/// The words of `name` in lower case, however they are joined: `UIButton_click-02` gives `ui`, `button`,
/// `click` and `02`.
pub fn words(name: &str) -> Vec<String> {
    parts(name).iter().flat_map(|part| humps(part)).collect()
}
