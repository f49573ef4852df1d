//! An instance's own time, which runs at its pitch: its position, beats and markers.

use foley_core::{QUANTUM, SampleRate, Seconds, definition::Tempo, internal::graph::Mark};

use crate::{
    Grid, Report,
    playhead::{ONE, Playhead, float, timer_step},
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Timeline {
    pub playhead: Playhead,
    pub tempo: Option<Tempo>,
    pub rate: SampleRate,
}

impl Timeline {
    /// Beats fall on whole frames, each rounded on its own so that the error never adds up.
    fn beat_frame(&self, tempo: &Tempo, beat: u64) -> i64 {
        let seconds = tempo.offset.0 + beat as f64 * 60.0 / tempo.bpm;
        (seconds * f64::from(self.rate.hertz())).round() as i64
    }

    /// The first beat that has not been passed at `clock`.
    fn next_beat(&self, tempo: &Tempo, clock: i64) -> u64 {
        let frame = self.playhead.next_frame(clock);
        let seconds = (frame - 1) as f64 / f64::from(self.rate.hertz()) - tempo.offset.0;
        let estimate = (seconds * tempo.bpm / 60.0) as u64;
        (estimate..estimate + 2)
            .find(|beat| self.beat_frame(tempo, *beat) >= frame)
            .unwrap_or(estimate + 2)
    }

    /// The position of the next beat or bar at `clock`, if there is a tempo.
    pub fn next_on(&self, grid: Grid, clock: i64) -> Option<i64> {
        let tempo = self.tempo.as_ref()?;
        let every = if grid == Grid::Bar { tempo.beats_per_bar.max(1) } else { 1 };
        Some(self.beat_frame(tempo, self.next_beat(tempo, clock).next_multiple_of(every.into())))
    }

    /// The frames from `clock` to that.
    pub fn until_next(&self, grid: Grid, clock: i64) -> Option<f64> {
        Some(self.playhead.until(clock, self.next_on(grid, clock)?))
    }

    /// Its position `lead` frames after `clock`, in seconds.
    #[inline]
    pub fn seconds(&self, clock: i64, lead: f64) -> f64 {
        (float(self.playhead.at(clock)) + lead * self.playhead.step() as f64)
            / (ONE as f64 * f64::from(self.rate.hertz()))
    }

    /// Makes its position `time` at `clock`.
    pub fn move_to(&mut self, clock: i64, time: Seconds, pitch: f32) {
        self.playhead = Playhead::new(clock, 0.0, timer_step(pitch.into()));
        self.playhead.shift(self.rate.frames(time).into());
    }

    /// Tells of each beat and marker between `from` and the end of the quantum at `clock`, with the
    /// frames from `clock` to it. Returns the frames to the next one after that.
    pub fn pass(
        &self,
        markers: &[Mark],
        clock: i64,
        from: i64,
        mut tell: impl FnMut(f64, Report),
    ) -> f64 {
        let passed =
            self.playhead.next_frame(from)..self.playhead.next_frame(clock + QUANTUM as i64);
        let mut next = f64::INFINITY;
        let mut visit = |frame: i64, report: Report| {
            if passed.contains(&frame) {
                tell(self.playhead.until(clock, frame), report);
            } else if frame >= passed.end {
                next = next.min(self.playhead.until(clock, frame));
            }
            frame < passed.end
        };
        if let Some(tempo) = &self.tempo {
            let first = self.next_beat(tempo, from);
            for beat in first..first + QUANTUM as u64 {
                if !visit(self.beat_frame(tempo, beat), Report::Beat(beat)) {
                    break;
                }
            }
        }
        for (name, time) in markers {
            visit(self.rate.frames(*time) as i64, Report::Marker(*name));
        }
        next
    }
}
