//! Beats, bars, cues and exits: finding the next, and telling of those that are passed.

use std::ops::Range;

use foley_core::{
    definition::MusicSync,
    internal::graph::{Graph, SegmentPlan},
};

use super::{MusicPlan, Part, Timing, Turn};

/// Something that happens in music. Indices are into the score, unless they say otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MusicEvent {
    /// This piece comes in.
    Piece(usize),
    /// This segment takes the lead.
    Segment(usize),
    /// A beat of the leading segment: its bar, and its beat in that.
    Beat(u32, u32),
    /// The cue with this index in the graph's marker names.
    Cue(usize),
    /// A change from one piece to another, by a rule.
    Transition {
        /// The piece that is left.
        from: u16,
        /// The new one.
        to: u16,
        /// The rule.
        rule: u16,
    },
    /// The stem comes, or goes.
    Stem(usize, bool),
    /// The entry of the stinger with this index in the graph's names.
    Stinger(usize),
    /// That stinger is dropped, as the last was too recent.
    StingerTooSoon(usize),
    /// It is dropped, as there is none of its name for the piece.
    StingerUnfit(usize),
}

impl Turn {
    fn time_of(&self, timing: Timing<'_>, plan: &SegmentPlan, beats: f64) -> f64 {
        self.entry + timing.frames(plan.metre.time_of(beats))
    }

    /// A count of beats that is a little before the time `at`.
    fn beats_before(&self, timing: Timing<'_>, at: f64) -> f64 {
        self.beats_at(timing, at - 1.0).floor().max(0.0)
    }

    /// Whether a change that waits for a cue would wait for ever in this turn's piece.
    fn lacks_cue(&self, timing: Timing<'_>, is_wanted: impl Fn(usize) -> bool) -> bool {
        let pass = &timing.score.segments
            [self.cursor.plan(timing.score).parts[Part::Pass as usize].clone()];
        let mut cues = pass.iter().flat_map(|segment| &segment.cues);
        !cues.any(|(name, _)| is_wanted(*name))
    }

    /// Its first point of this kind that is not before the whole frame `earliest`.
    pub(super) fn point(
        &self,
        timing: Timing<'_>,
        graph: &Graph,
        sync: &MusicSync,
        earliest: f64,
    ) -> Option<f64> {
        let first = earliest.max(self.from.round());
        let is_inside = |point: &f64| (first..self.until.round()).contains(&point.round());
        let exit = Some(self.until).filter(|until| until.round() >= earliest);
        let at_once = Some(earliest.max(self.from)).filter(is_inside);
        let Some(plan) = self.plan(timing) else { return at_once };
        let beats = self.beats_before(timing, first);
        match sync {
            MusicSync::Now => at_once,
            MusicSync::Beat => (0..3)
                .map(|more| self.time_of(timing, plan, beats + f64::from(more)))
                .find(is_inside),
            MusicSync::Bars(every) => {
                let before = if self.bridge.is_some() { 0 } else { self.cursor.bars % every };
                let bar = (before + plan.metre.locate(beats).bar.min(plan.bars))
                    .next_multiple_of(*every)
                    - before;
                let bars = [bar, bar + every].into_iter();
                bars.map(|bar| self.time_of(timing, plan, plan.metre.beats_to(bar, 0.0)))
                    .find(is_inside)
            }
            MusicSync::Cue(wanted) => {
                let is_wanted = |name: usize| {
                    wanted.as_deref().is_none_or(|it| *it == *graph.marker_names[name])
                };
                let cues = plan.cues.iter().filter(|(name, _)| is_wanted(*name));
                let cue = cues.map(|(_, time)| self.entry + timing.frames(time.0)).find(is_inside);
                cue.or(exit.filter(|_| self.lacks_cue(timing, is_wanted)))
            }
            _ => exit,
        }
    }

    /// What is told as it takes the lead.
    pub fn opening(&self) -> impl Iterator<Item = MusicEvent> {
        let piece = self.is_first.then_some(MusicEvent::Piece(self.cursor.piece.into()));
        piece.into_iter().chain(self.segment.map(MusicEvent::Segment))
    }

    /// Tells of all that it passes within `frames` while it leads. Returns the frame of the next, or else of its end.
    pub fn pass(
        &self,
        timing: Timing<'_>,
        frames: Range<f64>,
        mut tell: impl FnMut(f64, MusicEvent),
    ) -> f64 {
        let (first, mut next) = (frames.start.max(self.from.round()), self.until.round());
        let end = frames.end.min(next);
        let mut visit = |time: f64, event: MusicEvent| {
            let frame = time.round();
            if frame >= end {
                next = next.min(frame);
            } else if frame >= first {
                tell(frame, event);
            }
            frame < end
        };
        self.opening().for_each(|event| _ = visit(self.from, event));
        if let Some(plan) = self.plan(timing).filter(|_| first < self.until) {
            for count in (self.beats_before(timing, first) as u64..).map(|count| count as f64) {
                let at = plan.metre.locate(count);
                if !visit(
                    self.time_of(timing, plan, count),
                    MusicEvent::Beat(at.bar, at.beat as u32),
                ) {
                    break;
                }
            }
            for (name, time) in &plan.cues {
                visit(self.entry + timing.frames(time.0), MusicEvent::Cue(*name));
            }
        }
        next
    }
}

impl MusicPlan {
    /// The first point of this kind that is not before the whole frame `earliest`, if it is among the planned turns.
    pub fn point(
        &self,
        timing: Timing<'_>,
        graph: &Graph,
        sync: &MusicSync,
        earliest: f64,
    ) -> Option<f64> {
        self.turns.iter().find_map(|turn| turn.point(timing, graph, sync, earliest))
    }

    /// The turn that leads at the time `at`, or else the nearest that is known.
    pub fn turn_at(&self, at: f64) -> &Turn {
        let mut known = self.previous.iter().chain(&self.turns);
        known.find(|turn| at < turn.until.round()).unwrap_or(&self.turns[self.turns.len() - 1])
    }
}
