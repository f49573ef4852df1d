//! The turn that leads, and the next few.

use arrayvec::ArrayVec;
use foley_core::definition::SegmentOrder;

use super::{Cursor, Part, Spot, Timing, Turn};
use crate::tree::ClipKey;

/// The turns that are planned at a time. A pickup can reach back over all but the last few.
pub(super) const TURNS: usize = 8;
/// The pieces whose places are kept for `resume`.
pub(super) const LEFT: usize = 16;
/// A late start goes through this many turns one by one, if their lengths are drawn. Past that it goes by their mean.
const MOST_DRAWN: f64 = 1024.0;

#[derive(Clone, Debug, Default)]
pub(crate) struct MusicPlan {
    /// The first leads. There are fewer only if the last has no end.
    pub turns: ArrayVec<Turn, TURNS>,
    /// The one that led before, which the speakers may still be playing.
    pub previous: Option<Turn>,
    /// Where pieces were left, the latest last.
    pub left: ArrayVec<Spot, LEFT>,
    /// The clips of turns that are no longer to come.
    pub dropped: ArrayVec<ClipKey, TURNS>,
}

impl MusicPlan {
    /// Plays `piece` from the start of its first clip.
    pub fn new(timing: Timing<'_>, piece: usize, seed: u32) -> Self {
        let spot = Spot { cursor: Cursor::at(timing.score, piece, Part::Intro, seed), beats: 0.0 };
        let pickup = -Turn::first(timing, spot, 0.0, None).start(timing);
        Self::starting_with(timing, Turn::first(timing, spot, pickup, None))
    }

    pub(super) fn starting_with(timing: Timing<'_>, turn: Turn) -> Self {
        let mut plan = Self::default();
        plan.replace_from(timing, 0, Some(turn));
        plan
    }

    pub fn leading(&self) -> &Turn {
        &self.turns[0]
    }

    /// Keeps the first `kept` turns, and goes on with `turn`, or else with what follows them.
    pub(super) fn replace_from(&mut self, timing: Timing<'_>, kept: usize, turn: Option<Turn>) {
        let room = self.dropped.remaining_capacity();
        self.dropped.extend(self.turns.drain(kept..).filter_map(|turn| turn.clip).take(room));
        if let Some(last) = self.turns.last_mut() {
            last.until = turn.map_or(last.exit, |turn| turn.from);
        }
        self.turns.extend(turn);
        while !self.turns.is_full()
            && let Some(turn) = self.turns.last().and_then(|last| last.following(timing))
        {
            self.turns.push(turn);
        }
    }

    /// Hands the lead to the next turn, and returns the one that had it. It is now `now`.
    pub fn pass_lead(&mut self, timing: Timing<'_>, now: f64) -> Turn {
        let old = self.turns.remove(0);
        self.previous = Some(old);
        if self.turns[0].arrival.take().is_some() {
            self.remember(timing, &old);
        }
        match self.later_pass(timing, now) {
            Some(turn) => self.replace_from(timing, 0, Some(turn)),
            None => self.replace_from(timing, self.turns.len(), None),
        }
        old
    }

    /// When the last piece has ended, if that is planned.
    pub fn end(&self) -> Option<f64> {
        self.turns
            .last()
            .filter(|it| it.cursor.part == Part::Over && it.exit.is_infinite())
            .map(|it| it.from)
    }

    /// If the leading turn starts a pass that is long past: the start of a much later one that is over too.
    fn later_pass(&self, timing: Timing<'_>, now: f64) -> Option<Turn> {
        let (turn, score) = (self.leading(), timing.score);
        let (cursor, behind) = (turn.cursor, now - timing.frames(score.longest_sound) - turn.entry);
        let starts_a_pass = (cursor.part, cursor.step, cursor.repeat) == (Part::Pass, 0, 0);
        if behind <= 0.0 || !starts_a_pass || turn.segment.is_none() || turn.bridge.is_some() {
            return None;
        }
        let (piece, segments) = (cursor.plan(score), cursor.part_segments(score));
        let weights: f64 = segments.iter().map(|it| f64::from(it.weight)).sum();
        let is_weighted = piece.order == SegmentOrder::Weighted;
        let mut is_fixed = !is_weighted && piece.rest.min == piece.rest.max;
        let (mut length, mut bars, mut turns) =
            (timing.frames(piece.rest.min.0.midpoint(piece.rest.max.0)), 0.0, 0.0);
        for segment in segments {
            let share = if is_weighted && weights > 0.0 {
                f64::from(segment.weight) / weights * segments.len() as f64
            } else {
                1.0
            };
            let (plays, rest) = (share * f64::from(segment.times), segment.rest);
            length += plays
                * (timing.frames(segment.length) + timing.frames(rest.min.0.midpoint(rest.max.0)));
            (bars, turns) = (bars + plays * f64::from(segment.bars), turns + plays);
            is_fixed &= rest.min == rest.max;
        }
        let left = piece.passes.map_or(f64::INFINITY, |all| all.saturating_sub(cursor.pass).into());
        let passes = (behind / length).floor().min(left) - 1.0;
        (passes * turns > if is_fixed { 2.0 * TURNS as f64 } else { MOST_DRAWN }).then(|| {
            let pass = cursor.pass.wrapping_add(passes as u64 as u32);
            let bars = cursor.bars.wrapping_add((passes * bars) as u64 as u32);
            turn.then(timing, Cursor { pass, bars, ..cursor }, turn.entry + passes * length)
        })
    }
}
