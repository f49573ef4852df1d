//! Language tags, such as `en` and `pt-BR`.

/// The spelling that tags are compared in.
pub fn fold_language(tag: &str) -> String {
    tag.trim().to_ascii_lowercase().replace('_', "-")
}

/// Whether `text` has the shape of a tag: two or three letters, and then any parts for a script or a region.
pub fn is_language_tag(text: &str) -> bool {
    let mut parts = text.split(['-', '_']);
    let is_first = |part: &str| {
        (2..=3).contains(&part.len()) && part.bytes().all(|it| it.is_ascii_alphabetic())
    };
    let is_later = |part: &str| {
        (1..=8).contains(&part.len()) && part.bytes().all(|it| it.is_ascii_alphanumeric())
    };
    parts.next().is_some_and(is_first) && parts.all(is_later)
}

/// The folded tags to try for `tag`, the nearest first. The last is always `base`.
pub fn language_fallbacks(tag: &str, base: &str) -> Vec<String> {
    let (tag, base) = (fold_language(tag), fold_language(base));
    let broader = std::iter::successors(Some(&*tag), |tag| Some(tag.rsplit_once('-')?.0));
    let mut tags = Vec::from_iter(broader.take_while(|tag| *tag != base).map(str::to_owned));
    tags.push(base);
    tags
}
