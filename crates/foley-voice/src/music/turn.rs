//! A turn: the time for which one segment, bridge or rest leads.

use foley_core::{definition::Fade, internal::graph::SegmentPlan};

use super::{Cursor, Spot, Timing};
use crate::tree::ClipKey;

/// Why a turn breaks the order of the piece before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arrival {
    /// A change, by the rule at this index.
    Rule(usize),
    Finish,
}

/// A time before which nothing of a turn is heard, and the fade from then.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rise {
    pub at: f64,
    pub fade: Option<Fade>,
    /// Whether a ramp is over by that time instead, so that a transition's downbeat keeps its attack.
    pub is_early: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Turn {
    /// Its index in the score; `None` for a rest.
    pub segment: Option<usize>,
    /// A rest and a bridge have that of what follows them.
    pub cursor: Cursor,
    /// Set for a bridge: how far in what follows it is joined, and with what fade.
    pub bridge: Option<(f64, Option<Fade>)>,
    /// The time of its first downbeat, and of its exit.
    pub entry: f64,
    pub exit: f64,
    /// The part of that for which it leads. A transition can join it late, and leave it early.
    pub from: f64,
    pub until: f64,
    /// Whether its piece comes in with it.
    pub is_first: bool,
    /// Cleared once it leads. Until then the transition can be taken back.
    pub arrival: Option<Arrival>,
    pub rise: Option<Rise>,
    /// Whether its clip has been made, or need not be.
    pub is_made: bool,
    pub clip: Option<ClipKey>,
}

impl Turn {
    /// Leads from `at`, where it is `beats` into `segment`. With none it is a rest without end.
    fn new(
        timing: Timing<'_>,
        cursor: Cursor,
        segment: Option<usize>,
        beats: f64,
        at: f64,
    ) -> Self {
        let plan = segment.map(|index| &timing.score.segments[index]);
        let entry = at - plan.map_or(0.0, |plan| timing.frames(plan.metre.time_of(beats)));
        let exit = plan.map_or(f64::INFINITY, |plan| entry + timing.frames(plan.length));
        let rise = (beats != 0.0).then_some(Rise { at, fade: None, is_early: true });
        Self {
            segment,
            cursor,
            entry,
            exit,
            from: entry.max(at),
            until: exit,
            rise,
            ..Self::default()
        }
    }

    /// The turn with which a piece comes in, being at `spot` at the time `at`.
    pub fn first(timing: Timing<'_>, spot: Spot, at: f64, fade: Option<Fade>) -> Self {
        let turn =
            Self::new(timing, spot.cursor, spot.cursor.segment(timing.score), spot.beats, at);
        let rise = fade
            .map(|_| Rise { at: turn.first_heard(timing), fade, is_early: false })
            .or(turn.rise);
        Self { is_first: true, rise, ..turn }
    }

    /// A bridge to `spot`, which is `beats` in at the time `at`.
    pub fn bridge(
        timing: Timing<'_>,
        (segment, beats): (usize, f64),
        spot: Spot,
        at: f64,
        fade: Option<Fade>,
    ) -> Self {
        Self {
            bridge: Some((spot.beats, fade)),
            ..Self::new(timing, spot.cursor, Some(segment), beats, at)
        }
    }

    /// The turn that plays `cursor` from `at`, under the same fade-in as this one.
    pub fn then(&self, timing: Timing<'_>, cursor: Cursor, at: f64) -> Self {
        Self { rise: self.rise, ..Self::new(timing, cursor, cursor.segment(timing.score), 0.0, at) }
    }

    /// What comes at its exit if nothing changes.
    pub fn following(&self, timing: Timing<'_>) -> Option<Self> {
        let at = Some(self.exit).filter(|exit| exit.is_finite())?;
        if let Some((beats, fade)) = self.bridge {
            return Some(Self::first(timing, Spot { cursor: self.cursor, beats }, at, fade));
        }
        let (cursor, rest) =
            self.plan(timing).map_or((self.cursor, 0.0), |it| self.cursor.next(timing.score, it));
        let (turn, exit) = (self.then(timing, cursor, at), at + timing.frames(rest));
        Some(if exit > at { Self { segment: None, exit, until: exit, ..turn } } else { turn })
    }

    pub fn plan<'a>(&self, timing: Timing<'a>) -> Option<&'a SegmentPlan> {
        timing.score.segments.get(self.segment?)
    }

    /// The whole frame on which its clip starts.
    pub fn start(&self, timing: Timing<'_>) -> f64 {
        self.entry.round()
            - self.plan(timing).map_or(0.0, |plan| timing.frames(plan.pickup).round())
    }

    pub fn first_heard(&self, timing: Timing<'_>) -> f64 {
        self.rise.map_or(f64::NEG_INFINITY, |rise| rise.at.round()).max(self.start(timing))
    }

    /// Whether it stops leading before its exit.
    pub fn is_cut(&self) -> bool {
        self.until.round() < self.exit.round()
    }

    /// The count of beats at the time `at`, with the arithmetic's error rounded away.
    pub fn beats_at(&self, timing: Timing<'_>, at: f64) -> f64 {
        const GRAIN: f64 = (1 << 24) as f64;
        let beats = self
            .plan(timing)
            .map_or(0.0, |plan| plan.metre.beats_at((at - self.entry) / timing.rate));
        let is_on_a_beat = (beats - beats.round()).abs() < 1e-6;
        if is_on_a_beat { beats.round() } else { (beats * GRAIN).round() / GRAIN }
    }
}
