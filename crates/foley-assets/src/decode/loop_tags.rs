//! Loop points kept as comments, the way that game tools write them in Ogg and FLAC files.

use std::ops::Range;

/// The loop that `LOOPSTART`, `LOOPLENGTH` and `LOOPEND` describe, in frames. Letter case and
/// underscores in the keys do not matter.
pub(super) fn loop_region(tags: impl IntoIterator<Item = (String, String)>) -> Option<Range<u64>> {
    let (mut start, mut length, mut end) = (None, None, None);
    for (key, value) in tags {
        let frames = value.trim().parse::<u64>().ok();
        match key.to_ascii_uppercase().replace(['_', '-'], "").as_str() {
            "LOOPSTART" => start = frames,
            "LOOPLENGTH" => length = frames.filter(|frames| *frames > 0),
            "LOOPEND" => end = frames.filter(|frames| *frames > 0),
            _ => {}
        }
    }
    let start = start.or(length.or(end).map(|_| 0))?;
    Some(start..length.map(|length| start.saturating_add(length)).or(end).unwrap_or(u64::MAX))
}
