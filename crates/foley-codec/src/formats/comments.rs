//! The comments of an Ogg Vorbis or Opus file.

use crate::internal::little_endian;

/// The keys and values of a comment header. Lewton's reader allocates on the header's word, so it is not used.
pub(super) fn comments(mut header: &[u8]) -> Vec<(String, String)> {
    let mut next = |skip: usize| {
        let rest = header.get(skip..)?;
        let text;
        (text, header) = rest.get(4..)?.split_at_checked(little_endian(rest, 0, 4) as usize)?;
        Some(String::from_utf8_lossy(&text[..text.len().min(64)]).into_owned())
    };
    // The vendor's name and the number of comments come first.
    let first = next(0).and_then(|_| next(4));
    let comments = first.into_iter().chain(std::iter::from_fn(|| next(0)));
    comments
        .filter_map(|text| {
            text.split_once('=').map(|(key, value)| (key.to_owned(), value.to_owned()))
        })
        .collect()
}
