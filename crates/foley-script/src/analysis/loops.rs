//! How badly a loop clicks where it comes round.

use std::{io, ops::Range};

use foley_core::{
    Decibels, Gain,
    internal::{graph::Leaf, read_frames},
};

/// The frames on each side of the join that it is compared with.
const NEIGHBOURS: u64 = 2048;
/// −80 dBFS. A smaller jump is not heard, however smooth the sound around it is.
const INAUDIBLE: f32 = 1e-4;
/// The frames that one measure of roughness spans.
const SPAN: usize = 5;

/// One loop's join.
#[derive(Clone, Debug, PartialEq)]
pub struct LoopClick {
    /// The id of its sound.
    pub sound: String,
    /// The frames that repeat.
    pub frames: Range<u64>,
    /// How far the jump at the join stands above the sharpest in the sound around it. 0 is no click.
    pub click: Decibels,
}

/// The highest fourth difference, scaled so that a step reads as its own height. Smooth waves read as nearly nothing.
fn roughness(samples: &[f32]) -> f32 {
    let fourth = |five: &[f32]| {
        (five[0] - 4.0 * five[1] + 6.0 * five[2] - 4.0 * five[3] + five[4]).abs() / 3.0
    };
    samples.windows(SPAN).map(fourth).fold(0.0, f32::max)
}

impl LoopClick {
    pub(super) fn of(leaf: &Leaf, start: u64) -> io::Result<Self> {
        let end = leaf.frames.end;
        let length = NEIGHBOURS.min(end - start);
        let before = read_frames(&leaf.sound, end - length..end)?;
        let after = match &leaf.seam {
            Some(seam) => read_frames(seam, 0..length.min(seam.frames()))?,
            None => read_frames(&leaf.sound, start..start + length)?,
        };
        let mut worst = 1.0f32;
        for (before, after) in before.iter().zip(&after) {
            let join = [
                &before[before.len().saturating_sub(SPAN - 1)..],
                &after[..after.len().min(SPAN - 1)],
            ]
            .concat();
            worst = worst
                .max(roughness(&join) / roughness(before).max(roughness(after)).max(INAUDIBLE));
        }
        Ok(Self { sound: leaf.id.clone(), frames: start..end, click: Gain(worst).into() })
    }
}
