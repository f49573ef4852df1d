//! A compiled music clip. Times are seconds of its own time, which runs at its pitch.

use std::{
    ops::{Range, RangeInclusive},
    sync::Arc,
};

use super::{Input, Metre, NodeIndex};
use crate::{
    Seconds,
    definition::{Fade, LateChange, MusicSync, PieceStart, SegmentOrder, Span},
};

/// Pieces, and how one leads to another.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Score {
    /// Where it stands in its event's file.
    pub place: String,
    /// Whether that file is another event's, which this one includes.
    pub is_included: bool,
    /// What picks the piece, and the index of its name in [`Graph::switches`](super::Graph::switches).
    pub input: Option<(Input, usize)>,
    /// As they are listed, and last the silence for values that none of them covers.
    pub pieces: Vec<PiecePlan>,
    /// Those of all its pieces, and its bridges.
    pub segments: Vec<SegmentPlan>,
    /// As they are listed, and last the one for changes that none of them covers.
    pub rules: Vec<RulePlan>,
    /// What each [`NodeKind::Stem`](super::NodeKind::Stem) goes by.
    pub stems: Vec<StemPlan>,
    /// Its stingers.
    pub stingers: Vec<StingerPlan>,
    /// The least notice for a start in the middle of a segment.
    pub look_ahead: f64,
    /// The longest that any segment sounds after its entry.
    pub longest_sound: f64,
}

/// A compiled piece.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct PiecePlan {
    /// The values that it plays for.
    pub values: Range<f32>,
    /// Its `when`, as text; empty if it has none.
    pub name: Arc<str>,
    /// Its index in [`Graph::cases`](super::Graph::cases), unless it is the silence.
    pub case: Option<usize>,
    /// The segments of its intro, of a pass and of its ending.
    pub parts: [Range<usize>; 3],
    /// The order within a pass.
    pub order: SegmentOrder,
    /// How many passes; else without end.
    pub passes: Option<u32>,
    /// The rest between passes.
    pub rest: Span<Seconds>,
    /// When a finish leads to its ending.
    pub end_sync: MusicSync,
}

/// A compiled segment.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct SegmentPlan {
    /// Where it stands in its music clip.
    pub place: String,
    /// A node with no keys of its own, whose one child is the clip.
    pub node: NodeIndex,
    /// From the clip's start to the entry.
    pub pickup: f64,
    /// From the entry to the exit.
    pub length: f64,
    /// The longest that the clip lasts. Infinite if it loops, and is cut at the exit.
    pub clip_length: f64,
    /// Its bars, of which the last may be short.
    pub bars: u32,
    /// Its tempo map.
    pub metre: Metre,
    /// In order of time from the entry.
    pub cues: Vec<super::Mark>,
    /// How often it plays in a row.
    pub times: u32,
    /// The rest after each play.
    pub rest: Span<Seconds>,
    /// Its odds in a weighted order.
    pub weight: f32,
}

impl SegmentPlan {
    /// How long after its entry it can still be heard.
    pub fn sounds_for(&self) -> f64 {
        if self.clip_length.is_finite() { self.clip_length - self.pickup } else { self.length }
    }
}

/// A compiled transition rule.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct RulePlan {
    /// The piece that it leaves; else any.
    pub from: Option<usize>,
    /// The piece that it leads to; else any.
    pub to: Option<usize>,
    /// The point that it waits for.
    pub sync: MusicSync,
    /// The old piece's fade.
    pub fade_out: Option<Fade>,
    /// The new piece's fade.
    pub fade_in: Option<Fade>,
    /// The segment that is its bridge.
    pub via: Option<usize>,
    /// Where the new piece starts.
    pub start: PieceStart,
    /// What a late change does.
    pub late: LateChange,
}

impl RulePlan {
    /// Whether it covers a change between two pieces.
    pub fn fits(&self, from: usize, to: usize) -> bool {
        self.from.is_none_or(|it| it == from) && self.to.is_none_or(|it| it == to)
    }

    /// How many of the two pieces it names.
    pub fn specificity(&self) -> u32 {
        u32::from(self.from.is_some()) + u32::from(self.to.is_some())
    }
}

/// A compiled stem.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct StemPlan {
    /// Its name, for traces.
    pub name: String,
    /// What it follows.
    pub input: Input,
    /// The values that it is heard for.
    #[cfg_attr(
        feature = "replica",
        borsh(deserialize_with = "crate::internal::replica::inclusive_range")
    )]
    pub values: RangeInclusive<f32>,
    /// The point at which it comes and goes.
    pub sync: MusicSync,
    /// Its fade from there.
    pub fade: Option<Fade>,
}

/// A compiled stinger.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct StingerPlan {
    /// The index of its name in [`Graph::stingers`](super::Graph::stingers).
    pub name: usize,
    /// The piece that it is for; else any.
    pub piece: Option<usize>,
    /// The point that its entry falls on.
    pub sync: MusicSync,
    /// From the clip's start to its entry.
    pub pickup: f64,
    /// The least time since the last of its name.
    pub gap: f64,
    /// Like [`SegmentPlan::node`].
    pub node: NodeIndex,
}

impl Score {
    /// The piece that plays for a value: of those that cover it, the one that starts highest.
    pub fn piece_for(&self, value: f32) -> usize {
        let covering = self.pieces.iter().enumerate().filter(|(_, it)| it.values.contains(&value));
        let best = covering.max_by(|(_, a), (_, b)| a.values.start.total_cmp(&b.values.start));
        best.map_or(self.pieces.len() - 1, |(index, _)| index)
    }

    /// The rule for a change between two pieces.
    pub fn rule_for(&self, from: usize, to: usize) -> usize {
        let fitting = self.rules.iter().enumerate().filter(|(_, rule)| rule.fits(from, to));
        let best = fitting.min_by_key(|(_, rule)| 2 - rule.specificity());
        best.map_or(0, |(index, _)| index)
    }

    /// Whether a rule is one that the file lists.
    pub fn is_listed(&self, rule: usize) -> bool {
        rule + 1 < self.rules.len()
    }

    /// The stinger of a name that plays during a piece.
    pub fn stinger_for(&self, name: usize, piece: usize) -> Option<&StingerPlan> {
        let with = |piece| self.stingers.iter().find(|it| it.name == name && it.piece == piece);
        with(Some(piece)).or_else(|| with(None))
    }

    /// Whether any piece plays until it is stopped.
    pub fn is_endless(&self) -> bool {
        self.pieces.iter().any(|piece| piece.case.is_some() && piece.passes.is_none())
    }

    /// The least and the greatest time that a piece takes when nothing changes, pickup and tail included.
    pub fn piece_length(&self, piece: &PiecePlan) -> [f64; 2] {
        let Some(passes) = piece.passes.map(f64::from) else { return [f64::INFINITY; 2] };
        let [intro, pass, ending] = piece.parts.clone().map(|part| &self.segments[part]);
        let all = || intro.iter().chain(pass).chain(ending);
        let bound = |end: fn(Span<Seconds>) -> Seconds, extreme: fn(f64, f64) -> f64| {
            let time = |it: &SegmentPlan| f64::from(it.times) * (it.length + end(it.rest).0);
            let most =
                |values: &mut dyn Iterator<Item = f64>| values.reduce(extreme).unwrap_or(0.0);
            let one_pass = match piece.order {
                SegmentOrder::Weighted => most(&mut pass.iter().map(time)) * pass.len() as f64,
                SegmentOrder::Listed | SegmentOrder::Shuffle => pass.iter().map(time).sum(),
            };
            most(&mut all().map(|it| it.pickup))
                + intro.iter().chain(ending).map(time).sum::<f64>()
                + passes * one_pass
                + (passes - 1.0) * end(piece.rest).0
                + most(&mut all().map(|it| (it.sounds_for() - it.length - end(it.rest).0).max(0.0)))
        };
        [bound(|span| span.min, f64::min), bound(|span| span.max, f64::max)]
    }
}
