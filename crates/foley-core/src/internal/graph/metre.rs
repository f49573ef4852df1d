//! Where a segment's bars and beats fall. Times are seconds from its entry, and all counts are from 0 there.

use crate::definition::TempoChange;

/// A stretch with one tempo and one length of bar.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
struct Stretch {
    time: f64,
    /// The beats before it.
    count: u64,
    bar: u32,
    beat: u32,
    bpm: f64,
    beats_per_bar: u32,
}

/// A moment in a segment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BarAndBeat {
    /// The bar.
    pub bar: u32,
    /// The beats into that bar.
    pub beat: f64,
    /// The tempo there.
    pub bpm: f64,
    /// The beats in that bar.
    pub beats_per_bar: u32,
}

/// A tempo map.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Metre(Vec<Stretch>);

impl Metre {
    /// One tempo throughout.
    pub fn new(bpm: f64, beats_per_bar: u32) -> Self {
        Self(vec![Stretch { time: 0.0, count: 0, bar: 0, beat: 0, bpm, beats_per_bar }])
    }

    /// Adds a change that comes after all those so far.
    pub fn change(&mut self, change: &TempoChange) {
        let count = self.beats_to(change.bar, change.beat.into());
        let before = self.locate(count);
        self.0.push(Stretch {
            time: self.time_of(count),
            count: count as u64,
            bar: before.bar,
            beat: before.beat as u32,
            bpm: change.bpm.unwrap_or(before.bpm),
            beats_per_bar: change.beats_per_bar.unwrap_or(before.beats_per_bar),
        });
    }

    /// The last stretch that `has_begun`, or else the first.
    fn stretch(&self, has_begun: impl Fn(&Stretch) -> bool) -> &Stretch {
        &self.0[self.0.partition_point(has_begun).saturating_sub(1)]
    }

    /// The count of beats at `beat` beats into `bar`.
    pub fn beats_to(&self, bar: u32, beat: f64) -> f64 {
        let it = self.stretch(|it| it.bar <= bar);
        it.count as f64 - f64::from(it.beat)
            + f64::from(bar - it.bar) * f64::from(it.beats_per_bar)
            + beat
    }

    /// The count of beats after so many bars, which need not be whole.
    pub fn beats_in(&self, bars: f64) -> f64 {
        let beats_per_bar = self.stretch(|it| it.bar <= bars as u32).beats_per_bar;
        self.beats_to(bars as u32, bars.fract() * f64::from(beats_per_bar))
    }

    /// The time at a count of beats.
    pub fn time_of(&self, beats: f64) -> f64 {
        let it = self.stretch(|it| it.count as f64 <= beats);
        it.time + (beats - it.count as f64) * 60.0 / it.bpm
    }

    /// The count of beats at a time.
    pub fn beats_at(&self, time: f64) -> f64 {
        let it = self.stretch(|it| it.time <= time);
        it.count as f64 + (time - it.time) * it.bpm / 60.0
    }

    /// The bar and beat at a count of beats. Before the entry, the beat is negative.
    pub fn locate(&self, beats: f64) -> BarAndBeat {
        let &Stretch { count, bar, beat, bpm, beats_per_bar, .. } =
            self.stretch(|it| it.count as f64 <= beats);
        let from_bar = beats - count as f64 + f64::from(beat);
        let bars = (from_bar / f64::from(beats_per_bar)) as u32;
        let beat = from_bar - f64::from(bars) * f64::from(beats_per_bar);
        BarAndBeat { bar: bar.saturating_add(bars), beat, bpm, beats_per_bar }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bars_follow_changes_of_tempo_and_of_metre() {
        let mut metre = Metre::new(120.0, 4);
        metre.change(&TempoChange { bar: 1, beat: 2, bpm: Some(60.0), ..Default::default() });
        metre.change(&TempoChange { bar: 2, beats_per_bar: Some(3), ..Default::default() });
        let bars = [0, 1, 2, 3].map(|bar| metre.time_of(metre.beats_to(bar, 0.0)));
        assert_eq!(bars, [0.0, 2.0, 5.0, 8.0]);
        let at = metre.locate(metre.beats_at(4.5));
        assert_eq!((at.bar, at.beat, at.bpm, at.beats_per_bar), (1, 3.5, 60.0, 4));
        let at = metre.locate(metre.beats_at(9.0));
        assert_eq!((at.bar, at.beat, at.beats_per_bar), (3, 1.0, 3));
        assert_eq!(metre.locate(metre.beats_at(-0.25)).beat, -0.5);
    }
}
