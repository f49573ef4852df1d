//! The order of a piece's segments. All that is drawn follows from the cursor, so it can be saved, or worked out
//! again.

use foley_core::{
    Rng, Seconds, Seed,
    definition::{SegmentOrder, Span},
    internal::graph::{PiecePlan, Score, SegmentPlan},
    limits::MUSIC_SEGMENTS,
};

/// A part of a piece. The first three index [`PiecePlan::parts`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// Its intro.
    #[default]
    Intro,
    /// A pass through its segments.
    Pass,
    /// Its ending.
    Ending,
    /// The silence after that.
    Over,
}

impl Part {
    /// In order.
    pub const ALL: [Self; 4] = [Self::Intro, Self::Pass, Self::Ending, Self::Over];
}

/// One play of a segment in a piece. All counts are from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cursor {
    /// Decides the order, the rests and the clips' own draws.
    pub seed: u32,
    /// An index into [`Score::pieces`].
    pub piece: u16,
    /// The part of that piece.
    pub part: Part,
    /// The passes before this one.
    pub pass: u32,
    /// The segments before this one in the part, or in the pass.
    pub step: u8,
    /// The plays of this segment before this one.
    pub repeat: u8,
    /// The bars since the part began.
    pub bars: u32,
}

/// The branches of a seed for what is drawn from it.
#[derive(Clone, Copy)]
enum Draw {
    Order,
    SegmentRest,
    PieceRest,
}

impl Cursor {
    /// The start of the first part from `part` on that has anything to play.
    pub fn at(score: &Score, piece: usize, part: Part, seed: u32) -> Self {
        let plan = &score.pieces[piece];
        // Passes without end through no segments are a silence that lasts.
        let is_played = |part: &Part| {
            (*part == Part::Pass && plan.passes.is_none())
                || plan.parts.get(*part as usize).is_some_and(|it| !it.is_empty())
        };
        let part = Part::ALL[part as usize..].iter().copied().find(is_played).unwrap_or(Part::Over);
        Self { seed, piece: piece as u16, part, ..Self::default() }
    }

    pub(super) fn plan<'a>(&self, score: &'a Score) -> &'a PiecePlan {
        &score.pieces[usize::from(self.piece)]
    }

    pub(super) fn part_segments<'a>(&self, score: &'a Score) -> &'a [SegmentPlan] {
        self.plan(score)
            .parts
            .get(self.part as usize)
            .map_or(&[], |part| &score.segments[part.clone()])
    }

    /// The seed of this play.
    pub(crate) fn play_seed(&self) -> Seed {
        let play = u32::from_le_bytes([self.part as u8, self.step, self.repeat, 1]);
        Seed(self.seed.into()).branch(self.pass.into()).branch(play.into())
    }

    /// Its index in [`Score::segments`]; `None` in a silence, or past the part's end.
    pub fn segment(&self, score: &Score) -> Option<usize> {
        let (plan, segments, step) =
            (self.plan(score), self.part_segments(score), usize::from(self.step));
        segments.get(step)?;
        let index = match plan.order {
            SegmentOrder::Weighted if self.part == Part::Pass => self.weighted(segments),
            SegmentOrder::Shuffle if self.part == Part::Pass => {
                self.shuffled(segments.len())[step].into()
            }
            _ => step,
        };
        Some(plan.parts[self.part as usize].start + index)
    }

    fn weighted(&self, segments: &[SegmentPlan]) -> usize {
        let draw =
            Rng::new(Self { repeat: 0, ..*self }.play_seed().branch(Draw::Order as u64)).unit();
        let mut left = draw * segments.iter().map(|it| f64::from(it.weight)).sum::<f64>();
        let picked = segments.iter().position(|segment| {
            left -= f64::from(segment.weight);
            left < 0.0
        });
        picked.unwrap_or((draw * segments.len() as f64) as usize)
    }

    fn shuffled(&self, count: usize) -> [u8; MUSIC_SEGMENTS] {
        let deal = |pass: u32| {
            let mut rng =
                Rng::new(Seed(self.seed.into()).branch(pass.into()).branch(Draw::Order as u64));
            let mut order = std::array::from_fn(|index| index as u8);
            (1..count)
                .for_each(|index| order.swap(index, (rng.unit() * (index + 1) as f64) as usize));
            order
        };
        if count < 3 || self.pass == 0 {
            return deal(0);
        }
        // The swap leaves a pass's last segment as it was dealt, so no pass depends on more than one other.
        let mut order = deal(self.pass);
        if order[0] == deal(self.pass - 1)[count - 1] {
            order.swap(0, 1);
        }
        order
    }

    /// What follows this play of `segment`, and the seconds of rest before it.
    pub(super) fn next(&self, score: &Score, segment: &SegmentPlan) -> (Self, f64) {
        let plan = self.plan(score);
        let rest = |span: Span<Seconds>, draw: Draw| {
            Rng::new(self.play_seed().branch(draw as u64)).between(span.min.0, span.max.0)
        };
        let own_rest = rest(segment.rest, Draw::SegmentRest);
        let later = Self { bars: self.bars.wrapping_add(segment.bars), repeat: 0, ..*self };
        let pass = self.pass.wrapping_add(1);
        if u32::from(self.repeat) + 1 < segment.times {
            (Self { repeat: self.repeat + 1, ..later }, own_rest)
        } else if usize::from(self.step) + 1 < self.part_segments(score).len() {
            (Self { step: self.step + 1, ..later }, own_rest)
        } else if self.part == Part::Pass && plan.passes.is_none_or(|passes| pass < passes) {
            (Self { pass, step: 0, ..later }, own_rest + rest(plan.rest, Draw::PieceRest))
        } else {
            (
                Self::at(score, self.piece.into(), Part::ALL[self.part as usize + 1], self.seed),
                own_rest,
            )
        }
    }
}
