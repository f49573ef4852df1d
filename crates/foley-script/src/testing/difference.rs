//! Comparing two renders.

use std::{fmt, ops::Range};

use foley_core::{Gain, Problem, Problems, SampleRate};

use super::Audio;

/// Where and by how much two renders differ. It displays as a few lines.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// The rate of both.
    pub rate: SampleRate,
    /// The length of each, in frames. The shorter counts as going on in silence.
    pub lengths: [u64; 2],
    /// The stretches of frames that differ. Those less than a tenth of a second apart are joined.
    pub spans: Vec<Range<u64>>,
    /// The greatest difference between two samples.
    pub peak: Gain,
    /// The frame and the channel that it is in.
    pub peak_at: (u64, usize),
    /// The root mean square of the difference over the whole.
    pub rms: Gain,
}

impl Audio {
    /// `None` if the two have one length, and no samples are more than `tolerance` apart. It is an error
    /// for their rates or channels to differ.
    pub fn compare(&self, other: &Self, tolerance: Gain) -> Result<Option<Difference>, Problems> {
        if (self.rate, self.channels) != (other.rate, other.channels) {
            let [a, b] = [self, other]
                .map(|it| format!("{} channels at {} Hz", it.channels, it.rate.hertz()));
            return Err(Problem::error("", format!("they differ in format: {a}, and {b}")).into());
        }
        let lengths = [self.frames(), other.frames()];
        let mut found = Difference {
            rate: self.rate,
            lengths,
            spans: Vec::new(),
            peak: Gain(0.0),
            peak_at: (0, 0),
            rms: Gain(0.0),
        };
        let (count, mut squares) = (self.samples.len().max(other.samples.len()), 0.0);
        for index in 0..count {
            let [a, b] = [self, other].map(|it| it.samples.get(index).copied().unwrap_or(0.0));
            let gap = if a.to_bits() == b.to_bits() { 0.0 } else { (a - b).abs().min(f32::MAX) };
            let frame = (index / self.channels) as u64;
            squares += f64::from(gap) * f64::from(gap);
            if gap > found.peak.0 {
                (found.peak, found.peak_at) = (Gain(gap), (frame, index % self.channels));
            }
            match found.spans.last_mut() {
                _ if gap <= tolerance.0 => {}
                Some(span) if frame < span.end + u64::from(self.rate.hertz() / 10) => {
                    span.end = frame + 1
                }
                _ => found.spans.push(frame..frame + 1),
            }
        }
        found.rms = Gain((squares / count.max(1) as f64).sqrt() as f32);
        Ok(Some(found).filter(|found| !found.spans.is_empty() || lengths[0] != lengths[1]))
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_LISTED: usize = 10;
        let time = |frame| format!("{:.4} s (frame {frame})", self.rate.seconds(frame).0);
        let level = |gain: Gain| foley_core::Decibels::from(gain).0;
        let mut lines = Vec::new();
        if self.lengths[0] != self.lengths[1] {
            lines.push(format!(
                "one ends at {}, the other at {}",
                time(self.lengths[0]),
                time(self.lengths[1])
            ));
        }
        lines.extend(
            self.spans
                .iter()
                .take(MOST_LISTED)
                .map(|span| format!("they differ from {} to {}", time(span.start), time(span.end))),
        );
        lines.extend(
            self.spans
                .get(MOST_LISTED)
                .map(|_| format!("and in {} more places", self.spans.len() - MOST_LISTED)),
        );
        if !self.spans.is_empty() {
            let (frame, channel) = self.peak_at;
            lines.push(format!(
                "by at most {:.1} dBFS, at {} in channel {}; {:.1} dBFS RMS over the whole",
                level(self.peak),
                time(frame),
                channel + 1,
                level(self.rms)
            ));
        }
        out.write_str(&lines.join("\n"))
    }
}
