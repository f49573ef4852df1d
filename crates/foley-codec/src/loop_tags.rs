//! Loop points kept as comments, the way that game tools write them in Ogg and FLAC files.

use std::ops::Range;

use foley_core::{SampleRate, Seconds};

/// A whole number is frames. Anything with a point or a colon is a time, such as `1:02.5`.
fn frames_in(value: &str, rate: SampleRate) -> Option<u64> {
    let add = |seconds: f64, part: &str| {
        Some(
            60.0 * seconds
                + part
                    .replace(',', ".")
                    .parse::<f64>()
                    .ok()
                    .filter(|it| (0.0..1e9).contains(it))?,
        )
    };
    value.parse().ok().or_else(|| Some(rate.frames(Seconds(value.split(':').try_fold(0.0, add)?))))
}

/// The loop that `LOOPSTART`, `LOOPLENGTH` and `LOOPEND` describe, in frames. Their order does not matter, nor do
/// letter case and underscores in the keys.
pub(crate) fn loop_region(tags: &[(String, String)], rate: SampleRate) -> Option<Range<u64>> {
    let [start, length, end] = ["LOOPSTART", "LOOPLENGTH", "LOOPEND"].map(|name| {
        let (_, value) =
            tags.iter().rfind(|(key, _)| key.replace(['_', '-'], "").eq_ignore_ascii_case(name))?;
        frames_in(value.trim(), rate)
    });
    let has_zero = length == Some(0) || end == Some(0);
    let [length, end] = [length, end].map(|frames| frames.filter(|frames| *frames > 0));
    let start = start.filter(|start| *start > 0 || !has_zero).or(length.or(end).map(|_| 0))?;
    Some(start..length.map(|length| start.saturating_add(length)).or(end).unwrap_or(u64::MAX))
}
