//! A copy of a music clip's plan, for another thread to answer questions from.

use foley_core::{
    Frame,
    internal::graph::{BarAndBeat, Graph},
};

use super::{MusicEvent, MusicPlan, Place, Timing};
use crate::{Grid, status::Line};

/// What a music clip plays and is about to, as of its latest change.
#[derive(Clone, Debug, Default)]
pub struct Outlook {
    /// The score's index in its graph.
    pub score: usize,
    pub(crate) line: Line,
    pub(crate) plan: MusicPlan,
}

/// What leads at one moment.
#[derive(Clone, Copy, Debug)]
pub struct Leading {
    /// The piece, or the one that a bridge leads to.
    pub piece: usize,
    /// Whether it is a bridge.
    pub is_bridge: bool,
    /// `None` in a rest.
    pub at: Option<BarAndBeat>,
}

impl Outlook {
    /// The music's own time at an engine frame, if it goes on as it is.
    fn time_at(&self, frame: Frame) -> f64 {
        self.line.position + (frame.0 as f64 - self.line.frame as f64) * self.line.speed
    }

    fn frame_of(&self, time: f64) -> Frame {
        Frame(
            (self.line.frame as f64 + (time - self.line.position) / self.line.speed).round() as u64
        )
    }

    /// What leads at `frame`.
    pub fn leading(&self, timing: Timing<'_>, frame: Frame) -> Leading {
        let time = self.time_at(frame);
        let turn = self.plan.turn_at(time);
        // A beat is on a whole frame, which can be half of one before its exact time.
        let at = turn.plan(timing).map(|plan| {
            let beat = turn.beats_at(timing, time + 0.5).floor();
            plan.metre.locate(turn.beats_at(timing, time).max(beat))
        });
        Leading { piece: turn.cursor.piece.into(), is_bridge: turn.bridge.is_some(), at }
    }

    /// The first beat or bar from `frame` on; `None` if it is paused, or none is planned.
    pub fn next_on(
        &self,
        timing: Timing<'_>,
        graph: &Graph,
        grid: Grid,
        frame: Frame,
    ) -> Option<Frame> {
        let mut turns = self.plan.turns.iter().filter(|turn| turn.segment.is_some());
        let point = turns
            .find_map(|turn| turn.point(timing, graph, &grid.sync(), self.time_at(frame).ceil()))?;
        (self.line.speed > 0.0).then(|| self.frame_of(point.round()))
    }

    /// Tells of all that is planned within `frames`, with its frame, and its time in the music's own.
    pub fn pass(
        &self,
        timing: Timing<'_>,
        frames: std::ops::Range<Frame>,
        mut tell: impl FnMut(Frame, f64, MusicEvent),
    ) {
        let times = self.time_at(frames.start).ceil()..self.time_at(frames.end).ceil();
        for turn in &self.plan.turns {
            turn.pass(timing, times.clone(), |time, event| tell(self.frame_of(time), time, event));
        }
    }

    /// Where it is at `frame`.
    pub fn place(&self, timing: Timing<'_>, frame: Frame) -> Place {
        self.plan.place(timing, self.score, self.time_at(frame))
    }
}
